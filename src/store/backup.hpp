#pragma once

#include <filesystem>

#include "engine/game.hpp"

namespace parlor {

struct Backup {
  std::int64_t documents = 0;
  /// The documents whose file is missing or damaged. What is left of such a file is copied too.
  Errors problems;
};

/// Copies a data folder, which a host may be using, to a new or empty folder that a host can use in turn.
Expected<Backup> back_up(const std::filesystem::path& folder, const std::filesystem::path& target,
                         const Games& games);

}  // namespace parlor
