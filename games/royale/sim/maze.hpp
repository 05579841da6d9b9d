#pragma once

#include <vector>

#include "core/grid.hpp"
#include "core/random.hpp"
#include "royale/shared/rules.hpp"

namespace parlor::royale {

struct Maze {
  Grid<bool> walls;
  std::vector<TileRect> regions;  ///< The rooms that were too small to cut again.
};

/// A walled square, `side` tiles across, in which every open tile can reach every other.
Maze divide(int side, const MapRules& rules, Random& random);

/// Takes away each wall that is a single tile.
void remove_lone_tiles(Grid<bool>& walls);

}  // namespace parlor::royale
