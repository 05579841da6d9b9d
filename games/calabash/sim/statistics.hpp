#pragma once

#include "calabash/sim/world.hpp"
#include "engine/match_statistics.hpp"

namespace parlor::calabash {

MatchStatistics begin_statistics(const Rules& rules);
/// After each step.
void update_statistics(const World& world, MatchStatistics& statistics);

}  // namespace parlor::calabash
