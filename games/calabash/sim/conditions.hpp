// Statuses: how they take hold, work and wear off.

#pragma once

#include "calabash/sim/world.hpp"

namespace parlor::calabash {

/// A status that the unit has already keeps the later end and the greater power.
void afflict(World& world, UnitId id, Status status, Condition condition);
/// Brings a hidden unit back into sight. Any other is left as it is.
void unhide(World& world, UnitId id);

/// Poison and the like bite once a second, and what has run its time ends.
void run_conditions(World& world);
/// A hidden unit steps aside for whoever has walked into its cell.
void make_way(World& world);

}  // namespace parlor::calabash
