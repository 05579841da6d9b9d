#pragma once

#include "dungeon/sim/turn.hpp"
#include "engine/match_statistics.hpp"

namespace parlor::dungeon {

/// `apply_order`, and adds what it did to the statistics.
void apply_and_count(World& world, const Order& order, std::size_t hero_number, MatchStatistics& statistics);
/// Those of a run that has ended.
MatchStatistics finish_statistics(const World& world, MatchStatistics statistics);

}  // namespace parlor::dungeon
