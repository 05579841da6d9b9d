#pragma once

#include "engine/match_statistics.hpp"
#include "towers/sim/world.hpp"

namespace parlor::towers {

MatchStatistics begin_statistics(const World& world);
/// Adds the world's events, which must be new, and brings the rest up to date.
void update_statistics(const World& world, MatchStatistics& statistics);

}  // namespace parlor::towers
