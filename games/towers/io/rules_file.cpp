#include "towers/io/rules_file.hpp"

#include <algorithm>
#include <limits>
#include <sstream>

#include "core/mapped.hpp"
#include "engine/content_reader.hpp"
#include "engine/errors.hpp"
#include "engine/names.hpp"
#include "engine/quote.hpp"
#include "towers/data/rules_toml.hpp"
#include "towers/errors.hpp"
#include "towers/io/map_file.hpp"
#include "towers/shared/map_text.hpp"
#include "towers/sim/daily_map.hpp"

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
constexpr std::string_view any_enemy = "any";

/// An order has four bits for a kind of tower.
const KindTable tower_table{.group = "towers", .max_added = 10, .has_about = true, .has_tone = true};
const KindTable enemy_table{.group = "enemies", .max_added = 24, .has_about = true};
const KindTable map_table{.group = "maps", .max_added = 12, .has_art = false};

constexpr auto reach_names = std::to_array<std::string_view>({"ground", "all"});
constexpr auto movement_names = std::to_array<std::string_view>({"walking", "flying"});

/// A value that is left out is something that this mode, tower or enemy does not have.
int steps_if_any(const ContentValue& value) { return value.whole_if_any(1, longest_wait).value_or(0); }
float reach_if_any(const ContentValue& value) { return value.real_if_any(1, longest_reach).value_or(0); }

/// These mean something only together.
void require_together(const ContentValue& table, std::initializer_list<const char*> keys) {
  const auto is_given = [&](const char* key) { return table[key].exists(); };
  if (std::ranges::none_of(keys, is_given)) return;
  for (const char* key : keys) {
    if (!is_given(key)) table[key].refuse(errors::missing());
  }
}

Terms read_terms(const ContentValue& table) {
  return {.step_ms = table["step_ms"].in_packs(50, 1000).whole(4, 1000),
          .castle = table["castle"].whole(1, 10'000),
          .coins = table["coins"].whole(0, most),
          .wage = table["wage"].whole(0, most),
          .pay_every = table["pay_every"].whole(1, longest_wait),
          .score = table["score"].whole(0, most),
          .tower_penalty = table["tower_penalty"].whole(0, 1000),
          .damage_penalty = table["harm_penalty"].whole(0, 1000),
          .bullet_speed = table["bullet_speed"].in_packs(20, longest_reach).real(1, longest_reach),
          .refund = table["refund"].whole(0, 100),
          .first_rest = steps_if_any(table["first_rest"]),
          .rest = steps_if_any(table["rest"]),
          .early_bonus = table["early_bonus"].whole(0, 1000),
          .strength = 100,
          .ally_strength = table["ally_strength"].whole(0, 1000),
          .two_stars = table["two_stars"].whole(0, 100),
          .three_stars = table["three_stars"].whole(0, 100)};
}

TowerLevel read_level(const ContentValue& table) {
  require_together(table, {"damage", "reload", "range"});
  require_together(table, {"slow", "slow_for"});
  return {.price = table["price"].whole(1, most),
          .damage = table["damage"].whole_if_any(1, most).value_or(0),
          .reload = steps_if_any(table["reload"].in_packs(2, longest_wait)),
          .range = reach_if_any(table["range"].in_packs(1, 500)),
          .splash = reach_if_any(table["splash"].in_packs(1, 160)),
          .slow = table["slow"].whole(0, 90),
          .slow_for = steps_if_any(table["slow_for"]),
          .income = table["income"].whole(0, most)};
}

TowerKind read_tower(const ContentValue& table, Mode mode) {
  TowerKind kind{.id = table.name(), .hits_fliers = table["hits"].choice_if_any(reach_names) == 1U};
  if (mode == Mode::classic) {
    kind.levels = {read_level(table)};
    return kind;
  }
  for (const ContentValue& level : table["levels"].rows(most_levels))
    kind.levels.push_back(read_level(level));
  if (kind.levels.empty()) table["levels"].refuse(errors::no_levels());
  return kind;
}

EnemyKind read_enemy(const ContentValue& table) {
  if (table.name() == any_enemy) table.refuse(errors::kind_name_taken());
  require_together(table, {"heal", "heal_every", "heal_range"});
  return {.id = table.name(),
          .health = table["health"].whole(1, most),
          .speed = table["speed"].in_packs(1, tile_px).real(0.5F, tile_px),
          .castle_damage = table["harm"].whole(1, 10'000),
          .score = table["score"].whole(0, most),
          .bounty = table["bounty"].whole(0, most),
          .armour = table["armour"].whole(0, most),
          .flies = table["moves"].choice_if_any(movement_names) == 1U,
          .heal = table["heal"].whole(0, 100),
          .heal_every = steps_if_any(table["heal_every"].in_packs(8, longest_wait)),
          .heal_range = reach_if_any(table["heal_range"].in_packs(1, 200))};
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
  if (name == any_enemy) return group;
  const auto kind = std::ranges::find(enemies, name, &EnemyKind::id);
  if (kind == enemies.end()) {
    const std::string nearest = nearest_name(name, mapped(enemies, std::mem_fn(&EnemyKind::id)));
    return std::unexpected(errors::unknown_name({.name = in_quotes(name), .nearest = in_quotes(nearest)}));
  }
  group.kind = static_cast<EnemyKindId>(kind - enemies.begin());
  return group;
}

/// In waves that the file leaves alone, the groups of an enemy take turns with the kinds that are based on
/// it.
void bring_in_new_enemies(std::vector<Wave>& waves, const std::vector<EnemyKind>& enemies) {
  for (std::size_t base = 0; base < enemies.size(); ++base) {
    std::vector<EnemyKindId> turns;
    for (std::size_t kind = 0; kind < enemies.size(); ++kind) {
      if (enemies[kind].base == enemies[base].id) turns.push_back(static_cast<EnemyKindId>(kind));
    }
    turns.push_back(static_cast<EnemyKindId>(base));
    std::size_t turn = 0;
    for (Wave& wave : waves) {
      for (Group& group : wave.groups) {
        if (group.kind == turns.back()) group.kind = turns[turn++ % turns.size()];
      }
    }
  }
}

std::vector<Wave> read_waves(const ContentValue& list, const std::vector<EnemyKind>& enemies) {
  std::vector<Wave> waves;
  for (const ContentValue& text : list.list(1, most_waves)) {
    Wave& wave = waves.emplace_back();
    std::istringstream parts(text.word());
    for (std::string part; std::getline(parts >> std::ws, part, ',');) {
      const auto group = read_group(part, enemies);
      group ? wave.groups.push_back(*group) : text.refuse(group.error());
    }
    if (wave.groups.empty() || wave.groups.size() > most_groups)
      text.refuse(errors::bad_wave_size({.wave = waves.size(), .max = most_groups}));
  }
  if (!list.is_in_file()) bring_in_new_enemies(waves, enemies);
  return waves;
}

Scenario read_mode(const ContentValue& table, Mode mode) {
  Scenario scenario{.mode = mode, .terms = read_terms(table)};
  for (const ContentValue& tower : table["towers"].kinds(tower_table))
    scenario.towers.push_back(read_tower(tower, mode));
  for (const ContentValue& enemy : table["enemies"].kinds(enemy_table)) {
    scenario.enemies.push_back(read_enemy(enemy));
    if (!enemy.bases().empty()) scenario.enemies.back().base = enemy.bases().back();
  }
  return scenario;
}

Scenario read_stage(const ContentValue& table, Scenario scenario) {
  scenario.map_id = table.name();
  scenario.terms.coins = table["coins"].whole(0, most);
  scenario.terms.strength = table["strength"].whole(1, 10'000);
  scenario.terms.growth = table["growth"].whole(scenario.mode == Mode::endless ? 1 : 0, 100);
  scenario.waves = read_waves(table["waves"], scenario.enemies);
  return scenario;
}

/// Its own tiles, or else those of the built-in map that it is or is based on.
Map read_tiles(const ContentValue& table) {
  if (table.name() == daily_map_id || table.name().starts_with("own-"))
    table.refuse(errors::kind_name_taken());
  const auto built_in = std::ranges::find(
      built_in_maps(), table.bases().empty() ? table.name() : table.bases().back(), &BuiltInMap::id);
  const Map base = read_map(built_in->text).value();
  const ContentValue tiles = table["tiles"];
  const std::string text = tiles.text();
  const auto own = tiles.exists() ? read_map_file(text) : base;
  if (!own) tiles.refuse(errors::nested(own.error().front()));
  const Map& map = own ? *own : base;
  if (table.origin() == RulesOrigin::visitor && !CrowdLimits::fits(map))
    tiles.refuse(errors::map_too_large_for_pack(CrowdLimits::tiles));
  return {table.title().empty() ? base.title() : table.title(), map.tiles()};
}

IncomePlan read_income_plan(const ContentValue& table) {
  return {.mines = table["mines"].whole(0, 100), .guards_per_mine = table["guards_per_mine"].whole(0, 100)};
}

Rulebook read_rules_file(const ContentValue& file) {
  Rulebook rules{.classic = read_mode(file["classic"], Mode::classic),
                 .classic_income_plan = read_income_plan(file["bot"]["classic"]),
                 .campaign_income_plan = read_income_plan(file["bot"]["campaign"]),
                 .limits_crowds = file.origin() != RulesOrigin::owner};
  rules.classic.waves = read_waves(file["classic"]["waves"], rules.classic.enemies);
  Scenario common = read_mode(file["campaign"], Mode::campaign);
  for (const ContentValue& stage : file["maps"].kinds(map_table)) {
    rules.campaign.push_back(read_stage(stage, common));
    rules.campaign.back().map = read_tiles(stage);
  }
  common.mode = Mode::endless;
  rules.endless = read_stage(file["endless"], common);
  return rules;
}

}  // namespace

std::expected<Rulebook, Errors> read_rules(const RulesFile& file) {
  return rules_format.parse(file, read_rules_file);
}

const Rulebook& default_rules() {
  static const Rulebook rules = rules_format.parse_defaults(read_rules_file);
  return rules;
}

}  // namespace parlor::towers
