#pragma once

#include "engine/game.hpp"

namespace parlor {

/// Every game, in the order in which the home page shows them.
Games all_games();

}  // namespace parlor
