#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

/// Every mob takes its turn.
void move_mobs(World& world);

}  // namespace parlor::dungeon
