// Shortest paths by relaxing the edges of a queue of cells (Bellman-Ford-Moore). Units are not obstacles.

#include "calabash/bots/paths.hpp"

#include <deque>
#include <numbers>

#include "calabash/shared/movement.hpp"

namespace parlor::calabash {

namespace {

constexpr float unreachable = 60;

float detour_for(Tile tile) {
  if (tile == Tile::lava) return 4;
  return tile == Tile::water ? 0.5F : 0;
}

}  // namespace

void Paths::follow(const Terrain& terrain) {
  if (std::exchange(terrain_, terrain) != terrain) fields_.clear();
}

const DistanceField& Paths::to(TilePos goal) {
  const auto [entry, is_new] = fields_.try_emplace(cell_number(goal));
  DistanceField& distances = entry->second;
  if (!is_new) return distances;
  const Scene empty{.terrain = terrain_};
  const FreeCells free_cells(empty, UnitId{});
  distances.fill(unreachable);
  distances[cell_number(goal)] = 0;
  for (std::deque queue{goal}; !queue.empty(); queue.pop_front()) {
    const TilePos cell = queue.front();
    for (const Heading way : TileRect{}.grown(1)) {
      if (way == Heading{} || !free_cells.allow(cell, way)) continue;
      const float length = way.x != 0 && way.y != 0 ? std::numbers::sqrt2_v<float> : 1;
      const float walked = distances[cell_number(cell)] + length + detour_for(terrain_[cell + way]);
      if (walked >= distances[cell_number(cell + way)]) continue;
      distances[cell_number(cell + way)] = walked;
      queue.push_back(cell + way);
    }
  }
  return distances;
}

}  // namespace parlor::calabash
