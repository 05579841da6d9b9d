#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/grid.hpp"

namespace parlor {

/// A* over a grid, in eight directions, never cutting a corner. One finder serves any number of searches
/// without allocating again.
class PathFinder {
 public:
  using IsOpen = std::function<bool(TilePos)>;

  PathFinder(int width, int height) : records_(width, height) {}

  /// The tiles after `from`, up to `to`. If `to` cannot be reached, or is not found within `budget` tiles,
  /// the path leads to the nearest tile that was.
  std::vector<TilePos> find(TilePos from, TilePos to, const IsOpen& is_open, int budget);

 private:
  struct TileRecord {
    std::uint32_t search = 0;
    int cost = 0;
    TilePos previous;
  };
  struct OpenNode {
    int estimate = 0;
    int cost = 0;
    TilePos tile;
  };

  Grid<TileRecord> records_;
  std::vector<OpenNode> open_;
  std::uint32_t search_ = 0;
};

}  // namespace parlor
