// The road crosses the board in legs: a few tiles along, then up or down to another row. It never turns back,
// so it cannot meet itself. Roads are drawn until one has a fair length, and the board may then be mirrored.

#include "towers/sim/daily_map.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "core/id.hpp"
#include "core/random.hpp"

namespace parlor::towers {

namespace {

constexpr int daily_width = 15;
constexpr int daily_height = 8;
constexpr std::size_t shortest_road = 28;
constexpr std::size_t longest_road = 34;
constexpr float scenery_share = 0.2F;

/// From just off the board to the castle.
std::vector<TilePos> draw_road(Random& random) {
  const auto any_row = [&] { return random.between(1, daily_height - 2); };
  std::vector<TilePos> road{{-1, any_row()}};
  for (;;) {
    for (int along = random.between(2, 4); along > 0; --along) {
      road.push_back(road.back() + east);
      if (road.back().x == daily_width - 2) return road;
    }
    int row = any_row();
    while (std::abs(row - road.back().y) < 2) row = any_row();
    while (road.back().y != row) road.push_back(road.back() + (row > road.back().y ? south : north));
  }
}

/// Puts it on the first tile beside the road from that step on.
void put_beside(Grid<Tile>& tiles, const std::vector<TilePos>& road, std::size_t step, Tile feature) {
  for (; step < road.size(); ++step) {
    for (const TilePos side : compass) {
      const TilePos tile = road[step] + side;
      if (!tiles.contains(tile) || tiles[tile] != Tile::grass) continue;
      tiles[tile] = feature;
      return;
    }
  }
}

}  // namespace

Map daily_map(Day day) {
  const std::int64_t date = date_number(day);
  Random random = Random::stream(date, "daily map");
  std::vector<TilePos> road;
  while (road.size() < shortest_road || road.size() > longest_road) road = draw_road(random);
  if (random.chance(0.5F)) {
    for (TilePos& tile : road) tile.x = daily_width - 1 - tile.x;
  }

  Grid<Tile> tiles(daily_width, daily_height);
  for (const TilePos tile : tiles.bounds()) {
    if (random.chance(scenery_share))
      tiles[tile] =
          static_cast<Tile>(random.between(static_cast<int>(Tile::rock), static_cast<int>(Tile::log)));
  }
  for (std::size_t step = 1; step + 1 < road.size(); ++step)
    tiles[road[step]] = road_with(bit_of(road[step - 1] - road[step]) | bit_of(road[step + 1] - road[step]));
  tiles[road.back()] = Tile::castle;
  put_beside(tiles, road, road.size() / 3, Tile::hill);
  put_beside(tiles, road, 2 * road.size() / 3,
             static_cast<Tile>(index(Tile::keg) + random.below(device_kinds)));
  return {fmt::format("{}-{:02}-{:02}", date / 10'000, date / 100 % 100, date % 100),
          std::move(tiles),
          {.land = static_cast<Land>(random.below(land_names.size()))}};
}

}  // namespace parlor::towers
