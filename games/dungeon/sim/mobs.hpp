#pragma once

#include "dungeon/sim/world_turn.hpp"

namespace parlor::dungeon {

/// Every mob takes its turn.
void move_mobs(World& world, Aftermath& aftermath);

}  // namespace parlor::dungeon
