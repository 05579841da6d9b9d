#include "towers/sim/rulebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/hash.hpp"
#include "engine/rules_table.hpp"
#include "towers/shared/map_text.hpp"

namespace parlor::towers {

namespace {

constexpr int format_version = 1;
constexpr int most = 100'000;
constexpr int longest_wait = 10'000;
constexpr int largest_group = 500;
constexpr std::size_t most_groups = 12;
constexpr std::size_t most_waves = 100;
constexpr std::size_t most_levels = 3;
constexpr float longest_reach = 1000;

// A key that the defaults leave out of a table is something that this mode, tower or enemy does not have.

int whole_if_any(const RulesTable& table, std::string_view key, int min, int max) {
  return table.has(key) ? table.whole(key, min, max) : 0;
}

float reach_if_any(const RulesTable& table, std::string_view key) {
  return table.has(key) ? table.real(key, 1, longest_reach) : 0;
}

/// Whether the key has the second of its two possible words.
bool says(const RulesTable& table, std::string_view key, std::string_view no, std::string_view yes) {
  if (!table.has(key)) return false;
  const std::string word = table.word(key);
  if (word != no && word != yes) table.refuse(key, fmt::format("must be {:?} or {:?}", no, yes));
  return word == yes;
}

Terms read_terms(const RulesTable& table) {
  return {.step_ms = table.whole("step_ms", 4, 1000),
          .castle = table.whole("castle", 1, 10'000),
          .coins = whole_if_any(table, "coins", 0, most),
          .wage = table.whole("wage", 0, most),
          .pay_every = table.whole("pay_every", 1, longest_wait),
          .score = table.whole("score", 0, most),
          .tower_penalty = table.whole("tower_penalty", 0, 1000),
          .harm_penalty = table.whole("harm_penalty", 0, 1000),
          .bullet_speed = table.real("bullet_speed", 1, longest_reach),
          .refund = whole_if_any(table, "refund", 0, 100),
          .first_rest = whole_if_any(table, "first_rest", 1, longest_wait),
          .rest = whole_if_any(table, "rest", 1, longest_wait),
          .early_bonus = whole_if_any(table, "early_bonus", 0, 1000),
          .strength = 100,
          .ally_strength = table.whole("ally_strength", 0, 1000),
          .two_stars = table.whole("two_stars", 0, 100),
          .three_stars = table.whole("three_stars", 0, 100)};
}

TowerLevel read_level(const RulesTable& table) {
  return {.price = table.whole("price", 1, most),
          .damage = whole_if_any(table, "damage", 1, most),
          .reload = whole_if_any(table, "reload", 1, longest_wait),
          .range = reach_if_any(table, "range"),
          .splash = reach_if_any(table, "splash"),
          .slow = whole_if_any(table, "slow", 0, 90),
          .slow_for = whole_if_any(table, "slow_for", 1, longest_wait),
          .income = whole_if_any(table, "income", 0, most)};
}

TowerKind read_tower(const RulesTable& table) {
  TowerKind kind{.id = table.name(), .hits_fliers = says(table, "hits", "ground", "all")};
  if (!table.has("levels")) {
    kind.levels = {read_level(table)};
    return kind;
  }
  for (const RulesTable& level : table.rows("levels", most_levels)) kind.levels.push_back(read_level(level));
  if (kind.levels.empty()) table.refuse("levels", "needs at least one level");
  return kind;
}

EnemyKind read_enemy(const RulesTable& table) {
  return {.id = table.name(),
          .health = table.whole("health", 1, most),
          .speed = table.real("speed", 0.5F, tile_px),
          .harm = table.whole("harm", 1, 10'000),
          .score = table.whole("score", 0, most),
          .bounty = whole_if_any(table, "bounty", 0, most),
          .armour = whole_if_any(table, "armour", 0, most),
          .flies = says(table, "moves", "walking", "flying"),
          .heal = whole_if_any(table, "heal", 0, 100),
          .heal_every = whole_if_any(table, "heal_every", 1, longest_wait),
          .heal_range = reach_if_any(table, "heal_range")};
}

/// "8 goblin every 10", where "any" stands for a random kind.
Expected<Group> read_group(const std::string& text, const std::vector<EnemyKind>& enemies) {
  std::istringstream words(text);
  Group group;
  std::string name;
  std::string every;
  if (!(words >> group.count >> name >> every >> group.gap) || every != "every" || words >> every)
    return make_error(fmt::format(R"({:?} must be written like "8 goblin every 10")", text));
  if (group.count < 1 || group.count > largest_group || group.gap < 1 || group.gap > longest_wait) {
    return make_error(fmt::format("{:?} must have 1 to {} enemies, every 1 to {} steps", text, largest_group,
                                  longest_wait));
  }
  if (name == "any") return group;
  const auto kind = std::ranges::find(enemies, name, &EnemyKind::id);
  if (kind == enemies.end()) return make_error(fmt::format("there is no enemy {:?} in this mode", name));
  group.kind = static_cast<EnemyKindId>(kind - enemies.begin());
  return group;
}

std::vector<Wave> read_waves(const RulesTable& table, const std::vector<EnemyKind>& enemies) {
  std::vector<Wave> waves;
  for (const std::string& text : table.words("waves", most_waves)) {
    Wave& wave = waves.emplace_back();
    std::istringstream parts(text);
    for (std::string part; std::getline(parts >> std::ws, part, ',');) {
      const auto group = read_group(part, enemies);
      group ? wave.groups.push_back(*group) : table.refuse("waves", group.error().text());
    }
    if (wave.groups.empty() || wave.groups.size() > most_groups)
      table.refuse("waves", fmt::format("wave {} must have 1 to {} groups", waves.size(), most_groups));
  }
  if (waves.empty()) table.refuse("waves", "needs at least one wave");
  return waves;
}

Scenario read_mode(const RulesTable& table, Mode mode) {
  Scenario scenario{.mode = mode, .terms = read_terms(table)};
  for (const RulesTable& tower : table.table("towers").tables()) scenario.towers.push_back(read_tower(tower));
  for (const RulesTable& enemy : table.table("enemies").tables())
    scenario.enemies.push_back(read_enemy(enemy));
  return scenario;
}

Scenario read_stage(const RulesTable& table, Scenario scenario) {
  scenario.map_id = table.name();
  scenario.terms.coins = table.whole("coins", 0, most);
  scenario.terms.strength = table.whole("strength", 1, 10'000);
  scenario.terms.growth = table.whole("growth", scenario.mode == Mode::endless ? 1 : 0, 100);
  scenario.waves = read_waves(table, scenario.enemies);
  return scenario;
}

IncomePlan read_income_plan(const RulesTable& table) {
  return {.mines = table.whole("mines", 0, 100), .guards_per_mine = table.whole("guards_per_mine", 0, 100)};
}

Rulebook read_file(const RulesTable& file) {
  Rulebook rules{.classic = read_mode(file.table("classic"), Mode::classic),
                 .classic_income_plan = read_income_plan(file.table("bot").table("classic")),
                 .campaign_income_plan = read_income_plan(file.table("bot").table("campaign"))};
  rules.classic.waves = read_waves(file.table("classic"), rules.classic.enemies);
  Scenario common = read_mode(file.table("campaign"), Mode::campaign);
  for (const RulesTable& stage : file.table("maps").tables())
    rules.campaign.push_back(read_stage(stage, common));
  common.mode = Mode::endless;
  rules.endless = read_stage(file.table("endless"), common);
  return rules;
}

Scenario lay_out(const Rulebook& rules, Mode mode, const Scenario& stage, std::string map_id, Map map) {
  Scenario scenario = mode == Mode::classic ? rules.classic : mode == Mode::endless ? rules.endless : stage;
  scenario.map_id = std::move(map_id);
  scenario.map = std::move(map);
  return scenario;
}

}  // namespace

Scenario Rulebook::scenario(Mode mode, std::string_view map_id) const {
  const auto source = std::ranges::find(built_in_maps(), map_id, &BuiltInMap::id);
  const auto stage = std::ranges::find(campaign, map_id, &Scenario::map_id);
  return lay_out(*this, mode, *stage, std::string(map_id), read_map(source->text).value());
}

Scenario Rulebook::scenario(Mode mode, Map map) const {
  // Scores follow the tiles, whatever the map is called and whoever keeps it.
  StateHash hash;
  hash.add(map.tiles().width());
  for (const TilePos tile : map.tiles().bounds()) hash.add(map.tiles()[tile]);
  return lay_out(*this, mode, campaign.front(), fmt::format("own-{:016x}", hash.value()), std::move(map));
}

std::expected<Rulebook, Errors> read_rules(std::string_view toml) {
  return RulesTable::parse({.game = "towers", .version = format_version, .defaults = default_rules_toml},
                           toml, read_file);
}

const Rulebook& default_rules() {
  static const Rulebook rules = read_rules(default_rules_toml).value();
  return rules;
}

}  // namespace parlor::towers
