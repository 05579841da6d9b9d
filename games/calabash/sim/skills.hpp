// A skill is a list of effects. Casting it turns each into a blow, which lands at once or after a warning.

#pragma once

#include "calabash/sim/world.hpp"

namespace parlor::calabash {

void cast_skills(World& world, const Orders& orders);
/// A blow whose caster has fallen never lands.
void land_blows(World& world);

}  // namespace parlor::calabash
