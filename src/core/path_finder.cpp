// A* with the octile distance as its heuristic and a binary heap as its open list. A tile that is reached
// again more cheaply is pushed again, and the stale entry is skipped when it is popped. Each tile's record
// carries the number of the search that wrote it, so nothing is cleared between searches.

#include "core/path_finder.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <tuple>

namespace parlor {

namespace {

constexpr int straight_cost = 10;
constexpr int diagonal_cost = 14;
constexpr std::array<TilePos, 8> steps{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

int octile_distance(TilePos from, TilePos to) {
  const int across = std::abs(to.x - from.x);
  const int down = std::abs(to.y - from.y);
  return diagonal_cost * std::min(across, down) + straight_cost * std::abs(across - down);
}

/// `sides` says which of the first four steps are open.
bool passes(const std::array<bool, 4>& sides, TilePos step) {
  return (step.x == 0 || sides[step.x > 0 ? 0 : 1]) && (step.y == 0 || sides[step.y > 0 ? 2 : 3]);
}

}  // namespace

std::vector<TilePos> PathFinder::find(TilePos from, TilePos to, const IsOpen& is_open, int budget) {
  if (!records_.contains(from)) return {};
  // A total order, so that every standard library's heap yields the same path.
  const auto worse = [](const OpenNode& a, const OpenNode& b) {
    return std::tie(a.estimate, b.cost, a.tile.x, a.tile.y) >
           std::tie(b.estimate, a.cost, b.tile.x, b.tile.y);
  };
  const auto open = [&](TilePos tile) { return records_.contains(tile) && is_open(tile); };

  records_[from] = {++search_, 0, from};
  open_.assign(1, {octile_distance(from, to), 0, from});
  TilePos nearest = from;
  while (!open_.empty() && nearest != to && budget > 0) {
    std::ranges::pop_heap(open_, worse);
    const OpenNode node = open_.back();
    open_.pop_back();
    if (node.cost > records_[node.tile].cost) continue;
    --budget;
    if (octile_distance(node.tile, to) < octile_distance(nearest, to)) nearest = node.tile;

    // A diagonal step needs the two straight ones beside it.
    const std::array<bool, 4> sides{open(node.tile + steps[0]), open(node.tile + steps[1]),
                                    open(node.tile + steps[2]), open(node.tile + steps[3])};
    for (const TilePos step : steps) {
      if (!passes(sides, step)) continue;
      const TilePos next = node.tile + step;
      const bool diagonal = step.x != 0 && step.y != 0;
      const int cost = node.cost + (diagonal ? diagonal_cost : straight_cost);
      TileRecord& record = records_[next];
      if ((record.search == search_ && record.cost <= cost) || (diagonal && !is_open(next))) continue;
      record = {search_, cost, node.tile};
      open_.push_back({cost + octile_distance(next, to), cost, next});
      std::ranges::push_heap(open_, worse);
    }
  }

  std::vector<TilePos> path;
  for (TilePos tile = nearest; tile != from; tile = records_[tile].previous) path.push_back(tile);
  std::ranges::reverse(path);
  return path;
}

}  // namespace parlor
