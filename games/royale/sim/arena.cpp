// Map generation: a maze by recursive division (maze.cpp), thinned and given rivers and buildings
// (landscape_builder.cpp, island.cpp), and then scattered with obstacles in the ratios of each land.

#include "royale/sim/arena.hpp"

#include <algorithm>

#include "royale/errors.hpp"
#include "royale/sim/landscape_builder.hpp"
#include "royale/sim/maze.hpp"

namespace parlor::royale {

namespace {

constexpr std::uint64_t full_island_seed = 2;
constexpr int most_attempts = 2000;
/// Over all attempts, if the search is limited.
constexpr int most_tiles_divided = 1'000'000;

bool fits(const Map& map, TilePos corner, const ObstacleKind& kind, const MapRules& rules) {
  // The free ring round every obstacle is what keeps the map connected.
  for (const TilePos tile : Obstacle{.corner = corner}.footprint().grown(rules.obstacle_margin)) {
    if (map.is_wall(tile) || map.obstacle_on(tile) != ObstacleId::none) return false;
    if (map.building_on(tile) != nullptr || map.is_on_bridge(map.centre_of(tile))) return false;
  }
  for (const TilePos tile : Obstacle{.corner = corner}.footprint()) {
    const auto is_beacon = [&](Vec2 beacon) { return within(beacon, map.centre_of(tile), 2 * rules.tile); };
    if (map.is_waterside(tile) || map.is_road(tile) ||
        std::ranges::any_of(map.landscape().beacons, is_beacon))
      return false;
  }
  for (const TilePos tile : map.tiles_under(corner, kind.canopy)) {
    if (map.canopy_touching(tile) != ObstacleId::none) return false;
  }
  return true;
}

/// The kind that is furthest behind its share, so that the ratios hold however few obstacles fit.
std::optional<ObstacleKindId> next_kind(const std::vector<int>& placed, const std::vector<int>& ratios) {
  std::optional<std::size_t> best;
  for (std::size_t kind = 0; kind < placed.size(); ++kind) {
    const int ratio = ratios[kind];
    if (ratio > 0 && (!best || placed[kind] * ratios[*best] < placed[*best] * ratio)) best = kind;
  }
  return best.transform([](std::size_t kind) { return static_cast<ObstacleKindId>(kind); });
}

void scatter_obstacles(Map& map, std::vector<TilePos> corners, const Land& land, const Rules& rules,
                       Random& random) {
  random.shuffle(corners);
  auto wanted = static_cast<int>(static_cast<float>(corners.size()) * land.obstacles_per_100_tiles / 100);
  std::vector<int> placed(rules.obstacles.size());
  for (const TilePos corner : corners) {
    const auto kind = next_kind(placed, land.obstacle_ratios);
    if (!kind || wanted == 0) return;
    if (!fits(map, corner, rules[*kind], rules.map)) continue;
    map.add(corner, *kind, rules);
    ++placed[index(*kind)];
    --wanted;
  }
}

void add_obstacles(Map& map, const Rules& rules, Random& random) {
  const Landscape& landscape = map.landscape();
  std::vector<std::vector<TilePos>> corners(landscape.places.size());
  for (const TilePos tile : map.walls().bounds()) {
    if (!rules.map.island || !map.is_waterside(tile))
      corners[landscape.place_at(map.corner_of(tile)) - landscape.places.data()].push_back(tile);
  }
  for (std::size_t i = 0; i < corners.size(); ++i)
    scatter_obstacles(map, std::move(corners[i]), rules[landscape.places[i].land], rules, random);
}

/// Numbers the obstacles chunk by chunk, so that what is in one view lies together in memory.
std::shared_ptr<const Map> sorted_by_chunk(const Map& draft, const Rules& rules) {
  auto map = std::make_shared<Map>(draft.landscape(), rules);
  for (const TilePos chunk : draft.all_chunks()) {
    for (const ObstacleId id : draft.obstacles_in(chunk)) {
      if (!draft[id].built_in) map->add(draft[id].corner, draft[id].kind, rules);
    }
  }
  return map;
}

}  // namespace

int map_side(int players, const Rules& rules) {
  const float share = static_cast<float>(players) / static_cast<float>(rules.max_players);
  return ceil_to_int((std::max(rules.map.min_size, rules.map.size * std::sqrt(share)) * rules.map.scale) /
                     rules.map.tile);
}

Expected<Arena> generate_arena(int players, std::uint64_t map_seed, const Rules& rules) {
  Random random = Random::stream(map_seed, "arena");
  const int side = map_side(players, rules);
  if (rules.map.island) {
    // At full size it is always the same island, so that people learn it.
    const std::uint64_t layout = players >= rules.max_players ? full_island_seed : map_seed;
    Map draft(generate_island(divide(side, rules.map, random).walls, rules, Random::stream(layout, "island"),
                              Random::stream(map_seed, "ruins")),
              rules);
    add_obstacles(draft, rules, random);
    return Arena{sorted_by_chunk(draft, rules)};
  }
  const int attempts =
      rules.map.limits_search ? std::min(most_attempts, most_tiles_divided / (side * side)) : most_attempts;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    Maze maze = divide(side, rules.map, random);
    // Some regions will have no place that is out of every neighbour's sight.
    if (std::ssize(maze.regions) < players + players / 10) continue;
    Map draft(LandscapeBuilder(std::move(maze.walls), rules, Random::stream(map_seed, "country")).inland(),
              rules);
    add_obstacles(draft, rules, random);
    return Arena{sorted_by_chunk(draft, rules), std::move(maze.regions)};
  }
  return std::unexpected(errors::too_few_rooms(players));
}

}  // namespace parlor::royale
