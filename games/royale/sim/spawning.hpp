#pragma once

#include <cstdint>

#include "engine/error.hpp"
#include "royale/sim/world.hpp"

namespace parlor::royale {

struct WorldParams {
  int teams = 2;
  int team_size = 1;
  std::uint64_t map_seed = 0;  ///< Decides the map, and nothing else.
  std::uint64_t seed = 0;
  Goal goal = Goal::survive;
};

/// A world at its first tick: the map, everybody at their spawn or in the plane, the loot and the zone.
Expected<World> create_world(const WorldParams& params, const Rules& rules);

}  // namespace parlor::royale
