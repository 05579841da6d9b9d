#include "towers/io/rules_file.hpp"

#include <algorithm>

#include "core/mapped.hpp"
#include "engine/content_reader.hpp"
#include "engine/errors.hpp"
#include "engine/names.hpp"
#include "engine/quote.hpp"
#include "towers/data/rules_toml.hpp"
#include "towers/errors.hpp"
#include "towers/io/kind_tables.hpp"
#include "towers/io/map_file.hpp"
#include "towers/shared/map_text.hpp"
#include "towers/sim/daily_map.hpp"

namespace parlor::towers {

namespace {

constexpr ContentFormat rules_format{.game = "towers", .version = 1, .defaults = rules_toml};
constexpr std::size_t most_ranks = 5;

const KindTable map_table{.group = "maps", .max_added = 12, .has_art = false, .replaceable = true};

Terms read_terms(const ContentValue& table) {
  return {.step_ms = table["step_ms"].in_packs(50, 1000).whole(4, 1000),
          .castle = table["castle"].whole(1, 10'000),
          .coins = table["coins"].whole(0, largest_value),
          .wage = table["wage"].whole(0, largest_value),
          .pay_every = table["pay_every"].whole(1, longest_wait),
          .score = table["score"].whole(0, largest_value),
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

void read_campaign_terms(const ContentValue& table, Terms& terms) {
  terms.hill_range = table["hill_range"].whole(0, 50);
  terms.longest_hold = table["longest_hold"].in_packs(0, 600).whole(0, longest_wait);
  terms.boss_share = table["boss_share"].whole(0, 100);
  terms.hero_levels = table["hero_levels"].whole(1, 10);
  terms.hero_experience = table["hero_experience"].whole(1, largest_value);
  terms.hero_growth = table["hero_growth"].whole(0, 100);
}

Error explain(const WaveFault& fault, std::size_t wave) {
  const std::string text = in_quotes(fault.group);
  if (fault.kind == WaveFault::Kind::bad_group) return errors::bad_group(text);
  if (fault.kind == WaveFault::Kind::bad_wave_size)
    return errors::bad_wave_size({.wave = wave, .max = most_groups});
  return errors::bad_group_size({.text = text, .max_count = largest_group, .max_gap = longest_wait});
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
    waves.emplace_back();
    const auto written = read_wave(text.word());
    if (!written) {
      text.refuse(explain(written.error(), waves.size()));
    } else if (auto wave = wave_of(*written, enemies)) {
      waves.back() = std::move(*wave);
    } else {
      text.refuse(unknown_enemy(wave.error(), enemies));
    }
  }
  if (!list.is_in_file()) bring_in_new_enemies(waves, enemies);
  return waves;
}

Scenario read_mode(const ContentValue& table, Mode mode) {
  Scenario scenario{.mode = mode, .terms = read_terms(table)};
  if (mode != Mode::classic) read_campaign_terms(table, scenario.terms);
  read_kinds(table, scenario);
  return scenario;
}

Scenario read_stage(const ContentValue& table, Scenario scenario) {
  scenario.map_id = table.name();
  scenario.terms.coins = table["coins"].whole(0, largest_value);
  scenario.terms.strength = table["strength"].whole(1, 10'000);
  scenario.terms.growth = table["growth"].whole(scenario.mode == Mode::campaign ? 0 : 1, 100);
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
  MapSettings settings = map.settings();
  if (settings.land == Land::summer) settings.land = base.settings().land;
  if (table["coins"].is_in_file()) settings.coins = 0;
  if (table["waves"].is_in_file()) settings.waves.clear();
  return {table.title().empty() ? base.title() : table.title(), map.tiles(), std::move(settings)};
}

Challenge read_challenge(const ContentValue& table, const std::vector<TowerKind>& towers) {
  const std::vector<std::string> ids = mapped(towers, std::mem_fn(&TowerKind::id));
  const auto id_of = [&](const ContentValue& tower) {
    return ids[std::min(tower.one_of(ids), ids.size() - 1)];
  };
  return {.towers = mapped(table["towers"].list(0, ids.size()), id_of),
          .castle = table["castle"].whole(0, 10'000),
          .strength = table["strength"].whole(1, 1000),
          .has_heroes = !table["no_heroes"].flag(),
          .has_spells = !table["no_spells"].flag()};
}

Mission read_mission(const ContentValue& table, const Scenario& common) {
  Mission mission{.scenario = read_stage(table, common),
                  .challenge = read_challenge(table["challenge"], common.towers),
                  .region = table["region"].text(),
                  .marker = {table["x"].whole(0, 10'000), table["y"].whole(0, 10'000)}};
  if (auto placed = on_map(mission.scenario, read_tiles(table))) {
    mission.scenario = std::move(*placed);
  } else {
    table["tiles"].refuse(unknown_enemy(placed.error(), common.enemies));
  }
  return mission;
}

SendKind read_send(const ContentValue& table, const std::vector<EnemyKind>& enemies) {
  return {.enemy = table["enemy"].one_of<EnemyKindId>(mapped(enemies, std::mem_fn(&EnemyKind::id))),
          .count = table["count"].whole(1, 50),
          .gap = table["every"].whole(1, 100),
          .price = table["price"].whole(1, largest_value),
          .income = table["income"].whole(0, largest_value),
          .from_wave = table["from_wave"].whole(0, 1000)};
}

/// Income comes from sending, so there are no mines.
Scenario read_versus(const ContentValue& table, Scenario scenario) {
  constexpr std::size_t most_sends = 8;
  scenario.mode = Mode::versus;
  Terms& terms = scenario.terms;
  terms.castle = table["castle"].whole(1, 10'000);
  terms.wage = table["wage"].whole(0, largest_value);
  terms.pay_every = table["pay_every"].whole(1, longest_wait);
  terms.first_rest = steps_if_any(table["first_rest"]);
  terms.rest = steps_if_any(table["rest"]);
  terms.longest = table["longest"].whole(1, 30'000);
  for (const ContentValue& send : table["sends"].rows(most_sends))
    scenario.sends.push_back(read_send(send, scenario.enemies));
  const auto is_mine = [](const TowerKind& kind) {
    return !kind.levels.empty() && kind.levels[0].income > 0 && !kind.levels[0].attack.exists();
  };
  if (!std::ranges::all_of(scenario.towers, is_mine)) std::erase_if(scenario.towers, is_mine);
  return read_stage(table, std::move(scenario));
}

std::vector<UpgradeRank> read_ranks(const ContentValue& list) {
  return mapped(list.rows(most_ranks), [](const ContentValue& rank) {
    return UpgradeRank{rank["stars"].whole(1, 100), rank["amount"].whole(1, strongest_upgrade)};
  });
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
  for (const ContentValue& stage : file["maps"].kinds(map_table))
    rules.campaign.push_back(read_mission(stage, common));
  rules.easy_strength = file["campaign"]["easy_strength"].whole(1, 1000);
  rules.hard_strength = file["campaign"]["hard_strength"].whole(1, 1000);
  for (std::size_t upgrade = 0; upgrade < upgrade_names.size(); ++upgrade)
    rules.upgrades[upgrade] = read_ranks(file["upgrades"][upgrade_names[upgrade]]);
  rules.versus = read_versus(file["versus"], common);
  common.mode = Mode::endless;
  rules.endless = read_stage(file["endless"], common);
  return rules;
}

}  // namespace

Error unknown_enemy(const std::string& name, const std::vector<EnemyKind>& enemies) {
  const std::string nearest = nearest_name(name, mapped(enemies, std::mem_fn(&EnemyKind::id)));
  return errors::unknown_name({.name = in_quotes(name), .nearest = in_quotes(nearest)});
}

std::expected<Rulebook, Errors> read_rules(const RulesFile& file) {
  return rules_format.parse(file, read_rules_file);
}

const Rulebook& default_rules() {
  static const Rulebook rules = rules_format.parse_defaults(read_rules_file);
  return rules;
}

}  // namespace parlor::towers
