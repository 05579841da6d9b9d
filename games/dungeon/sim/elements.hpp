// How blows change the terrain, and how fire and gas take their turn.

#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

/// What a blow with those traits does to the cell itself: it lays ground, freezes, sets alight or leaves gas.
void spill(World& world, TilePos cell, const Traits& traits);
/// What was in it falls out, or is set off.
void break_decoration(World& world, TilePos cell);
/// False if there is none.
bool spring_trap(World& world, TilePos cell, Facing facing);
/// Fire and gas move as `forecast` said, and hurt whoever they then cover.
void spread_elements(World& world);

}  // namespace parlor::dungeon
