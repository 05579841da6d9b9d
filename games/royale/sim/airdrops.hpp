#pragma once

#include "royale/sim/world.hpp"

namespace parlor::royale {

/// Announces an airdrop when one is due, lands it, and in time takes its mark off the map.
void drop_supplies(World& world);

}  // namespace parlor::royale
