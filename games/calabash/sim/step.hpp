#pragma once

#include "calabash/sim/world.hpp"

namespace parlor::calabash {

/// One tick of the fight. An order that a unit cannot carry out yet is ignored, which is what limits rates.
void step(World& world, const Orders& orders);

}  // namespace parlor::calabash
