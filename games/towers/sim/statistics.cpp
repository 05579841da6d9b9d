#include "towers/sim/statistics.hpp"

namespace parlor::towers {

MatchStatistics begin_statistics(const World& world) {
  const Grid<Tile>& tiles = world.scenario.map.tiles();
  MatchStatistics statistics{.survivors = "the castle that stands", .walls = {tiles.width(), tiles.height()}};
  for (const Route& route : world.scenario.map.routes()) {
    for (const TilePos tile : route.tiles) statistics.walls[tile] = true;
  }
  statistics.groups["towers"] = {.use = "coins spent", .kill = "enemies killed"};
  KindGroup& enemies = statistics.groups["enemies"] = {.use = "enemies met", .kill = "damage to the castle"};
  for (const EnemyKind& kind : world.scenario.enemies) enemies.kinds[kind.id];
  return statistics;
}

void update_statistics(const World& world, MatchStatistics& statistics) {
  const Scenario& scenario = world.scenario;
  auto& towers = statistics.groups["towers"].kinds;
  auto& enemies = statistics.groups["enemies"].kinds;
  statistics.length = world.tick * (scenario.terms.step_ms / 1000.0);
  if (scenario.mode != Mode::versus) statistics.wins["defenders"] = world.result == Result::won;
  for (std::size_t kind = 0; kind < scenario.towers.size(); ++kind)
    towers[scenario.towers[kind].id].kills = world.kills_by_tower[kind];
  for (const auto& [kind, at, subject, amount, other, from] : world.events) {
    using enum Event::Kind;
    if (kind == built || kind == upgraded) towers[scenario.towers[subject].id].uses += amount;
    if (kind != killed && kind != breach) continue;
    KindFigures& enemy = enemies[scenario.enemies[subject].id];
    ++enemy.uses;
    (kind == killed ? statistics.deaths : statistics.leaks).push_back(at * (1.0F / tile_px));
    if (kind == killed) continue;
    enemy.kills += amount;
    statistics.losses.push_back({statistics.length, 1.0 * amount / scenario.terms.castle});
  }
}

}  // namespace parlor::towers
