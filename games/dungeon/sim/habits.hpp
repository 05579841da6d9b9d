// What Modern's mobs do besides moving and striking.

#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

/// At the end of a turn, mobs burn, leave trails, grow, heal and bring back their twins.
void follow_habits(World& world);
/// Every hostile mob within `range` comes to the cell.
void raise_alarm(World& world, TilePos cell, int range);

}  // namespace parlor::dungeon
