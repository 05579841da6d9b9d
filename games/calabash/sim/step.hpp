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
/// A unit that is outnumbered at close quarters loses defence.
void expose_the_outnumbered(World& world);
/// Water soaks, lava burns, and peaches are eaten and grow again.
void run_terrain(World& world);
/// Brush conceals a unit that keeps quiet and has no foe close by.
void conceal_in_brush(World& world);
/// An unseen unit steps aside for whoever has walked into its cell.
void make_way(World& world);
/// A boss that is hurt enough enters its next phase.
void run_bosses(World& world);
/// The objective, the return of the fallen, and the end of the round's time.
void run_goal(World& world);
/// A pilot with no unit takes the nearest that is free, and a target that is gone is forgotten.
void pass_control(World& world);

/// After a fall: it may end the round, or set the unit's return.
void note_fall(World& world, UnitId id);
/// In the free cell nearest to a point, with full health.
void bring_in(World& world, UnitId id, Vec2 point);
/// A shot cracks a whole crate. Anything else breaks it.
void damage_crate(World& world, TilePos cell, UnitId by, bool outright);

/// A status that the unit has already keeps the later end and the greater power.
void apply_status(World& world, UnitId id, Status status, Condition condition);
/// Ends `hidden` or `concealed`, if the unit has it.
void unhide(World& world, UnitId id, Status status);
/// Brings a unit into sight, and keeps brush from concealing it for a while.
void reveal(World& world, UnitId id);

}  // namespace parlor::calabash
