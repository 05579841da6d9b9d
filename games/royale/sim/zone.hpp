#pragma once

#include "royale/sim/world.hpp"

namespace parlor::royale {

/// Announces the first phase.
void open_zone(World& world);
/// Announces each phase as the last one ends, and once a second hurts everybody outside.
void close_zone(World& world);

}  // namespace parlor::royale
