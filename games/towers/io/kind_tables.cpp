#include "towers/io/kind_tables.hpp"

#include <algorithm>

#include "core/mapped.hpp"
#include "engine/errors.hpp"
#include "towers/errors.hpp"

namespace parlor::towers {

namespace {

constexpr std::size_t most_levels = 3;
constexpr int most_soldiers_of_one = 5;
constexpr int largest_brood = 6;

/// An order has five bits for a kind of tower.
const KindTable tower_table{
    .group = "towers", .max_added = 10, .has_about = true, .has_tone = true, .replaceable = true};
const KindTable enemy_table{.group = "enemies", .max_added = 24, .has_about = true, .replaceable = true};

constexpr auto reach_names = std::to_array<std::string_view>({"ground", "all"});
constexpr auto movement_names = std::to_array<std::string_view>({"walking", "flying"});
constexpr std::array<std::string_view, device_kinds> device_names{"keg", "geyser", "totem"};

using Names = std::vector<std::string>;

Names names_of(const std::vector<ContentValue>& tables) {
  return mapped(tables, [](const ContentValue& table) { return table.name(); });
}

float reach_if_any(const ContentValue& value) { return value.real_if_any(1, longest_reach).value_or(0); }

/// These mean something only together.
void require_together(const ContentValue& table, std::initializer_list<const char*> keys) {
  const auto is_given = [&](const char* key) { return table[key].exists(); };
  if (std::ranges::none_of(keys, is_given)) return;
  for (const char* key : keys) {
    if (!is_given(key)) table[key].refuse(errors::missing());
  }
}

/// `usual` says what it hits and whether it is magic, unless the table does.
Attack read_attack(const ContentValue& table, Mode mode, const Attack& usual = {}) {
  require_together(table, {"slow", "slow_for"});
  Attack attack{.damage = table["damage"].whole_if_any(1, largest_value).value_or(0),
                .is_magic = usual.is_magic,
                .hits_fliers = usual.hits_fliers,
                .splash = reach_if_any(table["splash"].in_packs(1, mode == Mode::classic ? 160 : 200)),
                .slow = table["slow"].whole(0, 90),
                .slow_for = steps_if_any(table["slow_for"])};
  if (mode == Mode::classic) return attack;
  require_together(table, {"burn", "burn_for"});
  require_together(table, {"weaken", "weaken_for"});
  if (const auto reach = table["hits"].choice_if_any(reach_names)) attack.hits_fliers = reach == 1U;
  if (table["magic"].flag()) attack.is_magic = true;
  attack.hits_burrowed = table["hits_burrowed"].flag();
  attack.share = table["share"].whole(0, 100);
  attack.chain = table["chain"].in_packs(0, 4).whole(0, 20);
  attack.stun_for = steps_if_any(table["stun_for"]);
  attack.burn = table["burn"].whole(0, largest_value);
  attack.burn_for = steps_if_any(table["burn_for"]);
  attack.weaken = table["weaken"].whole(0, 100);
  attack.weaken_for = steps_if_any(table["weaken_for"]);
  attack.push = reach_if_any(table["push"]);
  return attack;
}

void read_soldiers(const ContentValue& table, const Names& units, auto& level_or_power) {
  require_together(table, {"soldiers", "soldier"});
  level_or_power.soldiers = table["soldiers"].whole_if_any(1, most_soldiers_of_one).value_or(0);
  if (table["soldier"].exists()) level_or_power.soldier = table["soldier"].one_of<UnitKindId>(units);
}

TowerLevel read_level(const ContentValue& table, Mode mode, const Attack& usual, const Names& units) {
  TowerLevel level{.price = table["price"].whole(1, largest_value),
                   .attack = read_attack(table, mode, usual),
                   .reload = steps_if_any(table["reload"].in_packs(2, longest_wait)),
                   .range = reach_if_any(table["range"].in_packs(1, 500)),
                   .income = table["income"].whole(0, largest_value)};
  if (mode != Mode::classic) {
    read_soldiers(table, units, level);
    level.bounty = table["bounty"].whole(0, largest_value);
    level.boost = {table["boost_damage"].whole(0, 200), table["boost_range"].whole(0, 50),
                   table["boost_rate"].whole(0, 50)};
    level.reveal = reach_if_any(table["reveal"].in_packs(1, 500));
  }
  if (level.soldiers > 0 || level.bounty > 0 || level.boost.exists()) {
    require_together(table, {"damage", "reload"});
    if (level.range == 0) table["range"].refuse(errors::missing());
  } else {
    require_together(table, {"damage", "reload", "range"});
  }
  if (level.attack.share > 0 && level.attack.damage == 0) table["damage"].refuse(errors::missing());
  return level;
}

TowerKind read_tower(const ContentValue& table, Mode mode, const Names& units) {
  Attack usual{.hits_fliers = table["hits"].choice_if_any(reach_names) == 1U};
  TowerKind kind{.id = table.name()};
  if (mode == Mode::classic) {
    kind.levels = {read_level(table, mode, usual, units)};
    return kind;
  }
  usual.is_magic = table["magic"].flag();
  const ContentValue levels = table["levels"];
  for (const ContentValue& level : levels.rows(most_levels))
    kind.levels.push_back(read_level(level, mode, usual, units));
  if (kind.levels.empty()) levels.refuse(errors::no_levels());
  for (int number = 0; const ContentValue& branch : table["branches"].members()) {
    TowerLevel level = read_level(branch, mode, usual, units);
    level.branch = branch.name();
    level.branch_number = number++;
    // The built-in branches might be weaker than a file's own levels.
    if (!levels.is_in_file() || branch.is_in_file()) kind.levels.push_back(std::move(level));
  }
  return kind;
}

Brood read_brood(const ContentValue& table, const char* count, const char* kind, const Names& enemies) {
  return {table[kind].exists() ? table[kind].one_of<EnemyKindId>(enemies) : EnemyKindId{},
          table[count].whole(0, largest_brood)};
}

void read_abilities(const ContentValue& table, const Names& enemies, EnemyKind& kind) {
  require_together(table, {"burrow_for", "burrow_every"});
  require_together(table, {"hasten", "hasten_range"});
  require_together(table, {"silence_every", "silence_range"});
  require_together(table, {"splits", "splits_into"});
  require_together(table, {"summons", "summon", "summon_every"});
  kind.strike = table["strike"].whole(0, largest_value);
  kind.is_boss = table["boss"].flag();
  kind.shield = table["shield"].whole(0, 1000);
  kind.magic_resistance = table["magic_resistance"].whole(0, 100);
  kind.physical_resistance = table["physical_resistance"].whole(0, 100);
  kind.regeneration = table["regeneration"].whole(0, 100);
  kind.is_stealthy = table["stealth"].flag();
  kind.is_unstoppable = table["unstoppable"].flag();
  kind.burrow_for = steps_if_any(table["burrow_for"]);
  kind.burrow_every = steps_if_any(table["burrow_every"]);
  kind.hasten = table["hasten"].whole(0, 100);
  kind.hasten_range = reach_if_any(table["hasten_range"].in_packs(1, 200));
  kind.silence_for = steps_if_any(table["silence_for"]);
  kind.silence_every = steps_if_any(table["silence_every"].in_packs(20, longest_wait));
  kind.silence_range = reach_if_any(table["silence_range"].in_packs(1, 240));
  kind.explosion = reach_if_any(table["explosion"].in_packs(1, 200));
  kind.steals = table["steals"].whole(0, largest_value);
  kind.split = read_brood(table, "splits", "splits_into", enemies);
  kind.summons = read_brood(table, "summons", "summon", enemies);
  kind.summon_every = steps_if_any(table["summon_every"].in_packs(20, longest_wait));
}

EnemyKind read_enemy(const ContentValue& table, Mode mode, const Names& enemies) {
  if (table.name() == any_enemy) table.refuse(errors::kind_name_taken());
  require_together(table, {"heal", "heal_every", "heal_range"});
  EnemyKind kind{.id = table.name(),
                 .health = table["health"].whole(1, largest_value),
                 .speed = table["speed"].in_packs(1, tile_px).real(0.5F, tile_px),
                 .castle_damage = table["harm"].whole(1, 10'000),
                 .score = table["score"].whole(0, largest_value),
                 .bounty = table["bounty"].whole(0, largest_value),
                 .flies = table["moves"].choice_if_any(movement_names) == 1U,
                 .armour = table["armour"].whole(0, largest_value),
                 .heal = table["heal"].whole(0, 100),
                 .heal_every = steps_if_any(table["heal_every"].in_packs(8, longest_wait)),
                 .heal_range = reach_if_any(table["heal_range"].in_packs(1, 200)),
                 .base = table.bases().empty() ? "" : table.bases().back()};
  if (mode != Mode::classic) read_abilities(table, enemies, kind);
  return kind;
}

std::vector<EnemyKind> read_enemies(const ContentValue& all, Mode mode) {
  const std::vector<ContentValue> tables = all.kinds(enemy_table);
  const Names names = names_of(tables);
  auto kinds = mapped(tables, [&](const ContentValue& table) { return read_enemy(table, mode, names); });
  const auto multiplies = [&](const Brood& brood) {
    const EnemyKind& young = kinds[std::min(index(brood.kind), kinds.size() - 1)];
    return brood.count > 0 && (young.split.count > 0 || young.summons.count > 0);
  };
  for (std::size_t place = 0; place < kinds.size(); ++place) {
    if (multiplies(kinds[place].split)) tables[place]["splits_into"].refuse(errors::brood_multiplies());
    if (multiplies(kinds[place].summons)) tables[place]["summon"].refuse(errors::brood_multiplies());
  }
  return kinds;
}

UnitKind read_unit(const ContentValue& table) {
  return {.id = table.name(),
          .health = table["health"].whole(1, largest_value),
          .armour = table["armour"].whole(0, largest_value),
          .speed = table["speed"].real_if_any(1, tile_px).value_or(0),
          .attack = read_attack(table, Mode::campaign),
          .reload = table["reload"].in_packs(4, longest_wait).whole(1, longest_wait),
          .range = reach_if_any(table["range"].in_packs(1, 300)),
          .return_after = steps_if_any(table["return_after"])};
}

PowerId add_power(const ContentValue& table, std::string id, const Names& units, Scenario& scenario) {
  require_together(table, {"soldiers", "soldiers_for"});
  Power& power = scenario.powers.emplace_back(
      Power{.id = std::move(id),
            .attack = read_attack(table, Mode::campaign),
            .cooldown = table["cooldown"].in_packs(20, longest_wait).whole(1, longest_wait),
            .soldiers_for = steps_if_any(table["soldiers_for"])});
  read_soldiers(table, units, power);
  return static_cast<PowerId>(scenario.powers.size() - 1);
}

/// Returns the names of the soldiers.
Names read_allies(const ContentValue& table, Scenario& scenario) {
  const std::vector<ContentValue> soldiers = table["soldiers"].members();
  Names names = names_of(soldiers);
  scenario.units = mapped(soldiers, read_unit);
  for (const ContentValue& hero : table["heroes"].members()) {
    scenario.heroes.push_back({static_cast<UnitKindId>(scenario.units.size()),
                               add_power(hero["ability"], hero.name(), names, scenario)});
    scenario.units.push_back(read_unit(hero));
  }
  for (const ContentValue& spell : table["spells"].members())
    scenario.spells.push_back(add_power(spell, spell.name(), names, scenario));
  for (const std::string_view device : device_names)
    scenario.devices.push_back(add_power(table["devices"][device], std::string(device), names, scenario));
  return names;
}

}  // namespace

void read_kinds(const ContentValue& table, Scenario& scenario) {
  const Names soldiers = scenario.mode == Mode::classic ? Names() : read_allies(table, scenario);
  for (const ContentValue& tower : table["towers"].kinds(tower_table))
    scenario.towers.push_back(read_tower(tower, scenario.mode, soldiers));
  scenario.enemies = read_enemies(table["enemies"], scenario.mode);
}

}  // namespace parlor::towers
