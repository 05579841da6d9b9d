#pragma once

#include <filesystem>
#include <optional>

#include "engine/game.hpp"

namespace parlor {

struct Backup {
  std::int64_t documents = 0;
  /// The documents whose file is missing or damaged. What is left of such a file is copied too.
  Errors problems;
};

/// A snapshot that needs no log beside it. Returns what is wrong with the source, if anything.
std::optional<Error> copy_sqlite_file(const std::filesystem::path& from, const std::filesystem::path& to);
/// It ignores the folders that a newly formatted disk has.
bool is_empty_folder(const std::filesystem::path& path);

/// Copies a data folder, which a host may be using, to a new or empty folder that a host can use in turn.
Expected<Backup> back_up(const std::filesystem::path& folder, const std::filesystem::path& target,
                         const Games& games);

}  // namespace parlor
