#include "royale/io/goal_rules.hpp"

#include "core/mapped.hpp"
#include "royale/io/item_rules.hpp"

namespace parlor::royale {

namespace {

RoundRules read_round(const ContentValue& table, Goal goal, const Rules& rules) {
  const bool has_score = goal == Goal::deathmatch || goal == Goal::hill;
  return {.time = read_time(rules, table["time"]),
          .respawn_time = read_time(rules, table["respawn_time"].in_packs(1, 600)),
          .score = has_score ? table["score"].whole(0, 10'000) : 0,
          .reveal_time = read_time_if_any(rules, table["reveal_time"])};
}

/// Each step is a gun or a melee weapon.
std::vector<ItemId> read_ladder(const ContentValue& value, const Rules& rules) {
  std::vector<ItemId> arms;
  for (std::size_t id = 0; id < rules.items.size(); ++id) {
    if (rules.items[id].kind == ItemKind::gun || rules.items[id].kind == ItemKind::melee)
      arms.push_back(static_cast<ItemId>(id));
  }
  const auto ids = mapped(arms, [&](ItemId id) { return rules[id].id; });
  return mapped(value.list(1, 50), [&](const ContentValue& name) { return arms[name.one_of(ids)]; });
}

}  // namespace

GoalRules read_goals(const ContentValue& table, const Rules& rules) {
  const auto items = [&](const ContentValue& value) { return read_items(rules, value.list(0, 10)); };
  GoalRules goals{.max_players = table["max_players"].in_packs(2, 32).whole(2, 100),
                  .shield_time = read_time_if_any(rules, table["shield_time"]),
                  .kit = items(table["kit"]),
                  .guns = read_odds(rules, table["guns"]),
                  .ladder = read_ladder(table["gun_game"]["ladder"], rules),
                  .hill_radius = table["hill"]["radius"].real(100, 1000),
                  .hill_time = read_time(rules, table["hill"]["move_time"].in_packs(5, 600)),
                  .infected_kit = items(table["infection"]["kit"]),
                  .infected_share = table["infection"]["share"].real(0, 0.5F),
                  .practice_loot = items(table["practice"]["loot"])};
  for (std::size_t number = 0; number < goal_names.size(); ++number) {
    const auto goal = static_cast<Goal>(number);
    if (has_respawns(goal)) goals.rounds[number] = read_round(table[goal_names[number]], goal, rules);
  }
  return goals;
}

}  // namespace parlor::royale
