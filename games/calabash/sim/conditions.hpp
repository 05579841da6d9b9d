// Status effects: applying, ticking and expiring them.

#pragma once

#include "calabash/sim/world.hpp"

namespace parlor::calabash {

/// A status that the unit has already keeps the later end and the greater power.
void apply_status(World& world, UnitId id, Status status, Condition condition);
/// Brings a hidden unit back into sight. Any other is left as it is.
void unhide(World& world, UnitId id);

/// Applies damage over time once a second, and ends expired statuses.
void run_conditions(World& world);
/// A hidden unit steps aside for whoever has walked into its cell.
void make_way(World& world);

}  // namespace parlor::calabash
