#pragma once

#include "calabash/sim/world.hpp"

namespace parlor::calabash {

/// One tick of the fight. An order that a unit cannot carry out yet is ignored, which is what limits rates.
void step(World& world, const Orders& orders);

// The parts of a step.

/// Each unit that has reloaded shoots at the cell that its target holds.
void fire_shots(World& world, const Orders& orders);
/// A shot flies straight, through friends, until it meets a foe or has gone its range.
void fly_shots(World& world);
/// A skill is a list of effects. Casting it turns each into a blow, which lands at once or after a warning.
void cast_skills(World& world, const Orders& orders);
/// A blow whose caster has fallen never lands.
void land_blows(World& world);
/// Applies damage over time once a second, and ends expired statuses.
void run_conditions(World& world);
/// A hidden unit steps aside for whoever has walked into its cell.
void make_way(World& world);

/// A status that the unit has already keeps the later end and the greater power.
void apply_status(World& world, UnitId id, Status status, Condition condition);
/// Brings a hidden unit back into sight. Any other is left as it is.
void unhide(World& world, UnitId id);

}  // namespace parlor::calabash
