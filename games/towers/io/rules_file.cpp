#include "towers/io/rules_file.hpp"

#include <algorithm>
#include <limits>
#include <sstream>

#include "engine/content_reader.hpp"
#include "engine/quote.hpp"
#include "towers/data/rules_toml.hpp"
#include "towers/errors.hpp"

namespace parlor::towers {

namespace {

constexpr ContentFormat rules_format{.game = "towers", .version = 1, .defaults = rules_toml};
constexpr int most = 100'000;
constexpr int longest_wait = 10'000;
constexpr int largest_group = 500;
constexpr std::size_t most_groups = 12;
constexpr std::size_t most_waves = 100;
constexpr std::size_t most_levels = 3;
constexpr float longest_reach = 1000;

// A key that the defaults leave out of a table is something that this mode, tower or enemy does not have.

int whole_if_any(const ContentValue& value, int min, int max) {
  return value.exists() ? value.whole(min, max) : 0;
}

float reach_if_any(const ContentValue& value) { return value.exists() ? value.real(1, longest_reach) : 0; }

/// Whether the value is the second of its two possible words.
bool is_second_word(const ContentValue& value, std::string_view no, std::string_view yes) {
  if (!value.exists()) return false;
  const std::string word = value.word();
  if (word != no && word != yes)
    value.refuse(errors::neither_word({.first = in_quotes(no), .second = in_quotes(yes)}));
  return word == yes;
}

Terms read_terms(const ContentValue& table) {
  return {.step_ms = table["step_ms"].whole(4, 1000),
          .castle = table["castle"].whole(1, 10'000),
          .coins = table["coins"].whole(0, most),
          .wage = table["wage"].whole(0, most),
          .pay_every = table["pay_every"].whole(1, longest_wait),
          .score = table["score"].whole(0, most),
          .tower_penalty = table["tower_penalty"].whole(0, 1000),
          .damage_penalty = table["harm_penalty"].whole(0, 1000),
          .bullet_speed = table["bullet_speed"].real(1, longest_reach),
          .refund = table["refund"].whole(0, 100),
          .first_rest = whole_if_any(table["first_rest"], 1, longest_wait),
          .rest = whole_if_any(table["rest"], 1, longest_wait),
          .early_bonus = table["early_bonus"].whole(0, 1000),
          .strength = 100,
          .ally_strength = table["ally_strength"].whole(0, 1000),
          .two_stars = table["two_stars"].whole(0, 100),
          .three_stars = table["three_stars"].whole(0, 100)};
}

TowerLevel read_level(const ContentValue& table) {
  return {.price = table["price"].whole(1, most),
          .damage = whole_if_any(table["damage"], 1, most),
          .reload = whole_if_any(table["reload"], 1, longest_wait),
          .range = reach_if_any(table["range"]),
          .splash = reach_if_any(table["splash"]),
          .slow = table["slow"].whole(0, 90),
          .slow_for = whole_if_any(table["slow_for"], 1, longest_wait),
          .income = table["income"].whole(0, most)};
}

TowerKind read_tower(const ContentValue& table) {
  TowerKind kind{.id = table.name(), .hits_fliers = is_second_word(table["hits"], "ground", "all")};
  if (!table["levels"].exists()) {
    kind.levels = {read_level(table)};
    return kind;
  }
  for (const ContentValue& level : table["levels"].rows(most_levels))
    kind.levels.push_back(read_level(level));
  if (kind.levels.empty()) table["levels"].refuse(errors::no_levels());
  return kind;
}

EnemyKind read_enemy(const ContentValue& table) {
  return {.id = table.name(),
          .health = table["health"].whole(1, most),
          .speed = table["speed"].real(0.5F, tile_px),
          .castle_damage = table["harm"].whole(1, 10'000),
          .score = table["score"].whole(0, most),
          .bounty = table["bounty"].whole(0, most),
          .armour = table["armour"].whole(0, most),
          .flies = is_second_word(table["moves"], "walking", "flying"),
          .heal = table["heal"].whole(0, 100),
          .heal_every = whole_if_any(table["heal_every"], 1, longest_wait),
          .heal_range = reach_if_any(table["heal_range"])};
}

/// "8 goblin every 10", where "any" stands for a random kind.
Expected<Group> read_group(const std::string& text, const std::vector<EnemyKind>& enemies) {
  std::istringstream words(text);
  Group group;
  std::string name;
  std::string every;
  const bool well_formed =
      words >> group.count >> name >> every >> group.gap && every == "every" && !(words >> every);
  // A stream fails on a number that overflows, and gives the largest that it can.
  const bool overflows = std::max(group.count, group.gap) == std::numeric_limits<int>::max();
  if (!well_formed && !overflows) return std::unexpected(errors::bad_group(in_quotes(text)));
  if (group.count < 1 || group.count > largest_group || group.gap < 1 || group.gap > longest_wait) {
    return std::unexpected(errors::bad_group_size(
        {.text = in_quotes(text), .max_count = largest_group, .max_gap = longest_wait}));
  }
  if (name == "any") return group;
  const auto kind = std::ranges::find(enemies, name, &EnemyKind::id);
  if (kind == enemies.end()) return std::unexpected(errors::unknown_enemy(in_quotes(name)));
  group.kind = static_cast<EnemyKindId>(kind - enemies.begin());
  return group;
}

std::vector<Wave> read_waves(const ContentValue& table, const std::vector<EnemyKind>& enemies) {
  std::vector<Wave> waves;
  for (const std::string& text : table["waves"].words(most_waves)) {
    Wave& wave = waves.emplace_back();
    std::istringstream parts(text);
    for (std::string part; std::getline(parts >> std::ws, part, ',');) {
      const auto group = read_group(part, enemies);
      group ? wave.groups.push_back(*group) : table["waves"].refuse(group.error());
    }
    if (wave.groups.empty() || wave.groups.size() > most_groups)
      table["waves"].refuse(errors::bad_wave_size({.wave = waves.size(), .max = most_groups}));
  }
  if (waves.empty()) table["waves"].refuse(errors::no_waves());
  return waves;
}

Scenario read_mode(const ContentValue& table, Mode mode) {
  Scenario scenario{.mode = mode, .terms = read_terms(table)};
  for (const ContentValue& tower : table["towers"].members()) scenario.towers.push_back(read_tower(tower));
  for (const ContentValue& enemy : table["enemies"].members()) scenario.enemies.push_back(read_enemy(enemy));
  return scenario;
}

Scenario read_stage(const ContentValue& table, Scenario scenario) {
  scenario.map_id = table.name();
  scenario.terms.coins = table["coins"].whole(0, most);
  scenario.terms.strength = table["strength"].whole(1, 10'000);
  scenario.terms.growth = table["growth"].whole(scenario.mode == Mode::endless ? 1 : 0, 100);
  scenario.waves = read_waves(table, scenario.enemies);
  return scenario;
}

IncomePlan read_income_plan(const ContentValue& table) {
  return {.mines = table["mines"].whole(0, 100), .guards_per_mine = table["guards_per_mine"].whole(0, 100)};
}

Rulebook read_rules_file(const ContentValue& file) {
  Rulebook rules{.classic = read_mode(file["classic"], Mode::classic),
                 .classic_income_plan = read_income_plan(file["bot"]["classic"]),
                 .campaign_income_plan = read_income_plan(file["bot"]["campaign"])};
  rules.classic.waves = read_waves(file["classic"], rules.classic.enemies);
  Scenario common = read_mode(file["campaign"], Mode::campaign);
  for (const ContentValue& stage : file["maps"].members())
    rules.campaign.push_back(read_stage(stage, common));
  common.mode = Mode::endless;
  rules.endless = read_stage(file["endless"], common);
  return rules;
}

}  // namespace

std::expected<Rulebook, Errors> read_rules(std::string_view toml) {
  return rules_format.parse(toml, read_rules_file);
}

const Rulebook& default_rules() {
  static const Rulebook rules = rules_format.parse_defaults(read_rules_file);
  return rules;
}

}  // namespace parlor::towers
