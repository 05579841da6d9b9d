#pragma once

#include "calabash/sim/world.hpp"

namespace parlor::calabash {

/// Each unit that has reloaded shoots at the cell that its target holds.
void fire_shots(World& world, const Orders& orders);
/// A shot flies straight, through friends, until it meets a foe or has gone its range.
void fly_shots(World& world);

}  // namespace parlor::calabash
