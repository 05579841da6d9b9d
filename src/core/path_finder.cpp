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

int cost_in_the_open(TilePos from, TilePos to) {
  const int across = std::abs(to.x - from.x);
  const int down = std::abs(to.y - from.y);
  return diagonal_cost * std::min(across, down) + straight_cost * std::abs(across - down);
}

}  // namespace

std::vector<TilePos> PathFinder::find(TilePos from, TilePos to, const IsOpen& is_open, int budget) {
  if (!visits_.contains(from)) return {};
  // A total order, so that every standard library's heap yields the same path.
  const auto worse = [](const Lead& a, const Lead& b) {
    return std::tie(a.estimate, b.cost, a.tile.x, a.tile.y) >
           std::tie(b.estimate, a.cost, b.tile.x, b.tile.y);
  };
  const auto open = [&](TilePos tile) { return visits_.contains(tile) && is_open(tile); };

  visits_[from] = {++search_, 0, from};
  leads_.assign(1, {cost_in_the_open(from, to), 0, from});
  TilePos nearest = from;
  while (!leads_.empty() && nearest != to && budget > 0) {
    std::ranges::pop_heap(leads_, worse);
    const Lead lead = leads_.back();
    leads_.pop_back();
    if (lead.cost > visits_[lead.tile].cost) continue;
    --budget;
    if (cost_in_the_open(lead.tile, to) < cost_in_the_open(nearest, to)) nearest = lead.tile;

    for (const TilePos step : steps) {
      const TilePos next = lead.tile + step;
      if (!visits_.contains(next)) continue;
      const bool diagonal = step.x != 0 && step.y != 0;
      const int cost = lead.cost + (diagonal ? diagonal_cost : straight_cost);
      Visit& visit = visits_[next];
      if ((visit.search == search_ && visit.cost <= cost) || !is_open(next)) continue;
      if (diagonal && !(open({next.x, lead.tile.y}) && open({lead.tile.x, next.y}))) continue;
      visit = {search_, cost, lead.tile};
      leads_.push_back({cost + cost_in_the_open(next, to), cost, next});
      std::ranges::push_heap(leads_, worse);
    }
  }

  std::vector<TilePos> path;
  for (TilePos tile = nearest; tile != from; tile = visits_[tile].previous) path.push_back(tile);
  std::ranges::reverse(path);
  return path;
}

}  // namespace parlor
