#pragma once

#include "engine/match_statistics.hpp"
#include "royale/sim/world.hpp"

namespace parlor::royale {

/// Of a match that has ended. Its sides are the weapons: one wins if the last kill was made with it.
MatchStatistics statistics_of(const World& world);

}  // namespace parlor::royale
