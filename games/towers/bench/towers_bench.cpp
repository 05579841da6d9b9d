// The same siege at two sizes. The road winds between full rows of towers, and the map grows with the
// numbers, so that a tower has as many enemies in range on both. Nobody dies, and whoever arrives starts
// again.

#include <limits>

#include "bench.hpp"
#include "towers/io/rules_file.hpp"
#include "towers/shared/codec.hpp"
#include "towers/sim/world.hpp"

namespace parlor::bench {

namespace {

using namespace towers;

constexpr int rounds = 9;

Map winding_map(int columns, int rows) {
  Grid<Tile> tiles(columns, rows);
  TilePos end;
  for (int y = 1; y < rows; y += 2) {
    const bool eastward = y % 4 == 1;
    tiles.fill({{0, y}, {columns - 1, y}}, Tile::west_east);
    if (y > 1) tiles[{end.x, y}] = eastward ? Tile::north_east : Tile::north_west;
    end = {eastward ? columns - 1 : 0, y};
    if (y + 2 >= rows) break;
    tiles[end] = eastward ? Tile::south_west : Tile::south_east;
    tiles[end + south] = Tile::north_south;
  }
  tiles[end] = Tile::castle;
  return {"", std::move(tiles)};
}

World crowded_world(Map map, std::size_t tower_count, std::uint32_t enemy_count) {
  World world(default_rules().scenario(Mode::campaign, std::move(map)).value(), 1);
  const Scenario& scenario = world.scenario;
  world.waves_begun = static_cast<int>(scenario.waves.size());
  seat_player(world, {}, "Bench");
  world.players[0].coins = largest_amount;
  for (const TilePos tile : scenario.map.tiles().bounds()) {
    const std::size_t number = world.towers.size();
    if (number == tower_count || scenario.map.tiles()[tile] != Tile::grass) continue;
    // Every kind, at every level and branch.
    const std::size_t upgrades = number / scenario.towers.size() % 5;
    apply_order(world, {}, {Order::Kind::build, tile, number % scenario.towers.size()});
    apply_order(world, {}, {Order::Kind::aim, tile, number % targetings});
    for (std::size_t done = 0; done < std::min<std::size_t>(upgrades, 3); ++done)
      apply_order(world, {}, {Order::Kind::upgrade, tile, done == 2 ? upgrades - 3 : 0});
  }
  // Fliers would all share one line, however large the map, and summoners would make the crowd grow.
  for (EnemyKind& kind : world.scenario.enemies) {
    kind.flies = false;
    kind.summons = {};
  }
  for (std::uint32_t number = 0; number < enemy_count; ++number) {
    const float share = static_cast<float>(number) / static_cast<float>(enemy_count);
    world.enemies.push_back({.id = EnemyId{number + 1},
                             .kind = static_cast<EnemyKindId>(number % scenario.enemies.size()),
                             .travelled = share * scenario.map.routes().front().length(false),
                             .health = largest_amount,
                             .full_health = largest_amount});
  }
  return world;
}

/// A step, and the view of it.
double step_ms(World& world, int steps) {
  const float last_stretch = world.scenario.map.routes().front().length(false) - tile_px;
  Buffer view;
  const double began = cpu_ms();
  for (int done = 0; done < steps; ++done) {
    for (Enemy& enemy : world.enemies) {
      if (enemy.travelled > last_stretch) enemy.travelled -= last_stretch;
      enemy.health = largest_amount;
    }
    step(world);
    view.clear();
    write_update(world.scenario, std::array{BoardRef{world, world.events}}, {}, view);
    world.events.clear();
  }
  return (cpu_ms() - began) / steps;
}

nlohmann::json measure() {
  World small = crowded_world(winding_map(20, 21), 200, 2000);
  World large = crowded_world(winding_map(64, 64), 2000, 20'000);
  double small_ms = std::numeric_limits<double>::max();
  double large_ms = small_ms;
  for (int round = 0; round < rounds; ++round) {
    small_ms = std::min(small_ms, step_ms(small, 100));
    large_ms = std::min(large_ms, step_ms(large, 100));
  }
  return {{"step_ms", small_ms},
          {"step_ms_10x", large_ms},
          {"ratio", large_ms / small_ms},
          {"towers", {small.towers.size(), large.towers.size()}},
          {"enemies", {small.enemies.size(), large.enemies.size()}}};
}

}  // namespace

void add_towers(CLI::App& app, const Print& print) {
  app.add_subcommand("towers", "Tower Defense's step, at two sizes")->callback([=] { print(measure()); });
}

}  // namespace parlor::bench
