#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/error.hpp"
#include "royale/shared/map.hpp"

namespace parlor::royale {

struct Arena {
  std::shared_ptr<const Map> map;
  std::vector<TileRect> regions;
};

/// The width of the map, in tiles.
int map_side(int players, const Rules& rules);

/// A map, which has a region for each player unless it is an island. Depends on nothing but its arguments.
Expected<Arena> generate_arena(int players, std::uint64_t map_seed, const Rules& rules);

}  // namespace parlor::royale
