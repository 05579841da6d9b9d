#pragma once

#include "royale/sim/world.hpp"

namespace parlor::royale {

/// Takes health, and knocks or kills at zero. Returns how much was taken: nothing once the match is over,
/// in the air, or behind a shield.
float hurt(World& world, Seat victim, float amount, const DamageSource& blow);

/// Hurts with a weapon, less what armour absorbs, and shows the wound. `direction` is that of the blow.
void wound(World& world, Seat victim, float damage, const DamageSource& blow, Angle direction);

/// A door takes no damage.
void hurt_obstacle(World& world, ObstacleId id, float amount, Seat attacker);

}  // namespace parlor::royale
