#pragma once

#include "engine/game.hpp"

namespace parlor {

/// Every game, in the order in which the home page shows them. The build defines it from PARLOR_GAMES.
Games all_games();

}  // namespace parlor
