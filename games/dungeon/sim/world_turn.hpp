#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

/// What the blows of a turn do besides damage. It waits until all of them have fallen, so that none falls
/// anywhere but where it was shown.
struct Aftermath {
  struct Spill {
    TilePos cell;
    const Traits* traits = nullptr;
  };
  struct Displacement {
    Hero* hero = nullptr;
    TilePos from;
    const Traits* traits = nullptr;
  };

  std::vector<Spill> spills;
  std::vector<Displacement> displacements;
  std::vector<TilePos> opened_doors;
};

struct Cause;
/// A mob's or a hazard's blow lands on a cell, and on any hero in it.
void land_on_heroes(World& world, const Blow& blow, const Traits& traits, const Cause& cause, TilePos from,
                    Aftermath& aftermath);

/// Hazards, mobs, fire and gas act, and statuses run down.
void pass_turn(World& world);
/// Removes dead mobs, and checks whether the last foe was among them.
void remove_dead(World& world);

}  // namespace parlor::dungeon
