#pragma once

#include <filesystem>

#include "game/game.hpp"

namespace parlor {

/// Copies a data folder, which a host may be using, to a new folder that a host can use in turn. The copy
/// appears whole or not at all. Returns how many documents it holds.
OrProblem<std::int64_t> back_up(const std::filesystem::path& folder, const std::filesystem::path& target,
                                const Games& games);

}  // namespace parlor
