// Finds out what a file really is, once it has been refused as the kind that it was given as.

#pragma once

#include <filesystem>
#include <optional>

#include "engine/game.hpp"

namespace parlor {

/// All of a file, or the start of a large one. Empty if it cannot be read.
std::string sample_of(const std::filesystem::path& file);

struct RealKind {
  FileKind kind;
  const Game* game = nullptr;  ///< Null for a replay.
};

/// The first kind that can read it, other than the one named `except`.
std::optional<RealKind> kind_by_content(const Games& games, std::string_view sample, std::string_view except);

/// What it is and what to do with it, if it is plainly not a `wanted`.
std::optional<Error> other_kind(const Games& games, const FileKind& wanted, std::string_view sample);

}  // namespace parlor
