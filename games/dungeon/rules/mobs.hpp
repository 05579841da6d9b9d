#pragma once

#include "dungeon/rules/world.hpp"

namespace parlor::dungeon {

/// Every mob takes its turn.
void move_mobs(World& world);

}  // namespace parlor::dungeon
