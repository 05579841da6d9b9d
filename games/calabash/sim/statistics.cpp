#include "calabash/sim/statistics.hpp"

namespace parlor::calabash {

MatchStatistics begin_statistics(const Rules& rules) {
  MatchStatistics statistics{.survivors = "units standing", .walls = {field.width(), field.height()}};
  KindGroup& units = statistics.groups["units"] = {.use = "shots and casts", .kill = "kills"};
  KindGroup& skills = statistics.groups["skills"] = {.use = "casts", .kill = "kills by a skill's blow"};
  for (const TilePos cell : field) statistics.walls[cell] = rules.scenario.arena.terrain[cell] == Tile::cover;
  for (const Fighter& fighter : rules.fighters) {
    if (fighter.casting == Casting::absent) continue;
    units.kinds[fighter.id];
    for (const Skill& skill : fighter.skills) skills.kinds[skill.id];
  }
  return statistics;
}

void update_statistics(const World& world, MatchStatistics& statistics) {
  const Rules& rules = *world.rules;
  auto& units = statistics.groups["units"].kinds;
  auto& skills = statistics.groups["skills"].kinds;
  statistics.length = std::max(0, world.tick - rules.countdown) / static_cast<double>(ticks_per_second);
  for (const Side side : both_sides)
    statistics.wins[std::string(side_names[index(side)])] = world.winner == side;
  for (const Event& event : world.events) {
    if (event.kind == EventKind::shot || event.kind == EventKind::cast) ++units[rules[event.by].id].uses;
    if (event.kind == EventKind::cast && event.slot) ++skills[rules.skill(event.by, *event.slot).id].uses;
    if (event.kind != EventKind::fell) continue;
    const bool is_for_good = rules.scenario.goal == Goal::rout && world.round.began == 0;
    if (is_for_good) statistics.losses.push_back({statistics.length, 1.0 / unit_count});
    statistics.deaths.push_back(world.position(event.unit));
    if (event.by != event.unit) ++units[rules[event.by].id].kills;
    if (event.slot) ++skills[rules.skill(event.by, *event.slot).id].kills;
  }
}

}  // namespace parlor::calabash
