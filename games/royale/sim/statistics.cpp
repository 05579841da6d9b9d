#include "royale/sim/statistics.hpp"

namespace parlor::royale {

MatchStatistics statistics_of(const World& world) {
  const Rules& rules = world.rules;
  MatchStatistics statistics{.length = rules.seconds(since_start(world.tick)),
                             .survivors = "players alive",
                             .walls = world.map->walls()};
  for (const Building& building : world.map->buildings()) {
    for (const TilePos tile : building.plot) statistics.walls[tile] = true;
  }
  KindGroup& weapons = statistics.groups["weapons"] = {.use = "seconds spent attacking", .kill = "kills"};
  for (std::size_t id = 0; id < rules.weapons.size(); ++id) {
    const Weapon& weapon = rules.weapons[id];
    if (world.attacks[id] > 0 || (weapon.kind <= WeaponKind::grenade && rules[weapon.item].in_play))
      weapons.kinds[weapon.id].uses = rules.seconds(world.attacks[id] * (weapon.cycle() / weapon.burst));
  }
  KindGroup& items = statistics.groups["items"] = {.use = "pick-ups"};
  for (std::size_t id = 0; id < rules.items.size(); ++id) {
    if (rules.items[id].in_play) items.kinds[rules.items[id].id].uses = world.pick_ups[id];
  }
  std::string last;
  for (const Downing& death : world.downings) {
    if (death.knock) continue;
    const Player& player = world[death.victim];
    last = death.downed_by.cause == Cause::weapon ? rules[death.downed_by.weapon].id : "zone";
    ++weapons.kinds[last].kills;
    statistics.deaths.push_back(death.place * (1 / rules.map.tile));
    if (player.alive() || death.tick != player.died_at) continue;
    statistics.losses.push_back(
        {rules.seconds(since_start(player.died_at)), 1.0 / static_cast<double>(world.players.size())});
  }
  for (const auto& [id, figures] : weapons.kinds) statistics.wins["last kill by " + id] = id == last;
  return statistics;
}

}  // namespace parlor::royale
