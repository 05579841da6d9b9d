// Line of sight and field of view on a grid. A cell is visible if a Bresenham line between it and the eye is
// clear in either direction, which makes sight symmetric. A wall is visible if it touches a visible open
// cell.

#include "dungeon/sim/cells.hpp"

namespace parlor::dungeon {

namespace {

/// A line that runs exactly between two cells takes the one on the side of its start.
bool clear_one_way(const CellSet& open, TilePos from, TilePos to) {
  const TilePos gap = to - from;
  const int length = std::max(std::abs(gap.x), std::abs(gap.y));
  const auto share = [length](int whole, int step) {
    return (2 * whole * step + (whole < 0 ? 1 - length : length - 1)) / (2 * length);
  };
  for (int step = 1; step < length; ++step) {
    if (!open.has(from + TilePos{share(gap.x, step), share(gap.y, step)})) return false;
  }
  return true;
}

}  // namespace

bool clear_line(const CellSet& open, TilePos a, TilePos b) {
  return clear_one_way(open, a, b) || clear_one_way(open, b, a);
}

std::vector<TilePos> field_of_view(const CellSet& open, TilePos eye, int radius) {
  const TileRect area = around(eye, radius + 1).clipped_to(open.bounds());
  Grid<bool> lit(area.width(), area.height());
  for (const TilePos cell : area) {
    if (!open.has(cell) || !within(eye, cell, radius) || !clear_line(open, eye, cell)) continue;
    for (const TilePos near : around(cell, 1).clipped_to(area)) {
      if (near == cell || !open.has(near)) lit[near - area.min] = true;
    }
  }
  std::vector<TilePos> cells;
  for (const TilePos cell : area) {
    if (lit[cell - area.min]) cells.push_back(cell);
  }
  return cells;
}

CellSet reachable_from(const CellSet& open, TilePos start) {
  CellSet reached(open.bounds());
  reached.add(start);
  for (std::vector<TilePos> edge{start}; !edge.empty();) {
    const TilePos cell = edge.back();
    edge.pop_back();
    for (const Facing facing : facings) {
      const TilePos next = cell + ahead(facing);
      if (open.has(next) && reached.add(next)) edge.push_back(next);
    }
  }
  return reached;
}

}  // namespace parlor::dungeon
