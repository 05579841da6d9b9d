#pragma once

#include "royale/sim/world.hpp"

namespace parlor::royale {

/// Throws what the player has just wound up.
void throw_grenade(World& world, Seat thrower);

/// Slides each grenade on, bursts those whose time has come, and clears old smoke.
void roll_grenades(World& world);

}  // namespace parlor::royale
