#include "towers/shared/scenario_codec.hpp"

#include <algorithm>

#include "towers/shared/codec.hpp"
#include "towers/shared/field_codec.hpp"
#include "towers/shared/map_text.hpp"

namespace parlor::towers {

namespace {

constexpr int tile_kinds_of_codec_1 = 13;
constexpr std::size_t most_ids = 256;
constexpr int most_in_a_party = 16;

/// A map's own coins and waves are already the scenario's.
void code_map(BitWriter& writer, const Map& map, const std::string& /*id*/, int /*codec*/) {
  writer.text(map.title());
  writer.below(map.tiles().width() - 1, longest_side);
  writer.below(map.tiles().height() - 1, longest_side);
  for (const TilePos tile : map.tiles().bounds()) writer.below(map.tiles()[tile], tile_kinds);
  writer.below(map.settings().land, land_names.size());
}

void code_map(BitReader& reader, Map& map, const std::string& id, int codec) {
  std::string title;
  TilePos last;
  reader.text(title);
  code_tile(reader, last);
  Grid<Tile> tiles(last.x + 1, last.y + 1);
  for (const TilePos tile : tiles.bounds())
    reader.below(tiles[tile], codec == 1 ? tile_kinds_of_codec_1 : tile_kinds);
  MapSettings settings;
  if (codec > 1) {
    reader.below(settings.land, land_names.size());
  } else if (const auto known = std::ranges::find(built_in_maps(), id, &BuiltInMap::id);
             known != built_in_maps().end()) {
    settings.land = read_map(known->text)->settings().land;
  }
  map = Map(std::move(title), std::move(tiles), std::move(settings));
}

void code_terms(auto& stream, auto& terms, int codec) {
  code_numbers(stream, terms.step_ms, terms.castle, terms.coins, terms.wage, terms.pay_every, terms.score,
               terms.tower_penalty, terms.damage_penalty, terms.refund, terms.first_rest, terms.rest,
               terms.early_bonus, terms.strength, terms.growth, terms.ally_strength, terms.two_stars,
               terms.three_stars);
  code_lengths(stream, terms.bullet_speed);
  if (codec == 1) return;
  code_percentages(stream, terms.hill_range, terms.boss_share, terms.hero_growth);
  code_up_to(stream, most_in_a_party, terms.hero_levels);
  code_amounts(stream, terms.longest_hold, terms.hero_experience, terms.longest);
}

void code_attack(auto& stream, auto& attack) {
  code_amounts(stream, attack.damage, attack.slow_for, attack.stun_for, attack.burn, attack.burn_for,
               attack.weaken_for);
  code_up_to(stream, 100, attack.share, attack.chain, attack.weaken);
  code_up_to(stream, 99, attack.slow);
  code_flags(stream, attack.is_magic, attack.hits_fliers, attack.hits_burrowed);
  code_lengths(stream, attack.splash, attack.push);
}

void code_soldiers(auto& stream, auto& level_or_power) {
  code_up_to(stream, most_in_a_party, level_or_power.soldiers);
  stream.below(level_or_power.soldier, most_ids);
}

void code_tower_kind(auto& stream, auto& kind) {
  stream.text(kind.id);
  stream.list(kind.levels, [&](auto& level) {
    stream.text(level.branch);
    stream.below(level.branch_number, 2);
    code_amounts(stream, level.price, level.reload, level.income, level.bounty);
    code_attack(stream, level.attack);
    code_soldiers(stream, level);
    code_percentages(stream, level.boost.damage, level.boost.range, level.boost.rate);
    code_lengths(stream, level.range, level.reveal);
  });
}

void read_tower_kind_of_codec_1(BitReader& reader, TowerKind& kind) {
  bool hits_fliers = false;
  reader.text(kind.id);
  reader.flag(hits_fliers);
  reader.list(kind.levels, [&](TowerLevel& level) {
    Attack& attack = level.attack;
    attack.hits_fliers = hits_fliers;
    code_numbers(reader, level.price, attack.damage, level.reload, attack.slow, attack.slow_for,
                 level.income);
    code_lengths(reader, level.range, attack.splash);
  });
}

void code_enemy_kind(auto& stream, auto& kind, int codec) {
  stream.text(kind.id);
  stream.flag(kind.flies);
  code_numbers(stream, kind.health, kind.castle_damage, kind.score, kind.bounty, kind.armour, kind.heal,
               kind.heal_every);
  code_lengths(stream, kind.speed, kind.heal_range);
  if (codec == 1) return;
  code_flags(stream, kind.is_boss, kind.is_stealthy, kind.is_unstoppable);
  code_amounts(stream, kind.strike, kind.shield, kind.burrow_for, kind.burrow_every, kind.silence_for,
               kind.silence_every, kind.steals, kind.summon_every);
  code_up_to(stream, 100, kind.magic_resistance, kind.physical_resistance, kind.regeneration, kind.hasten);
  code_lengths(stream, kind.hasten_range, kind.silence_range, kind.explosion);
  for (auto* brood : {&kind.split, &kind.summons}) {
    code_up_to(stream, most_in_a_party, brood->count);
    stream.below(brood->kind, most_ids);
  }
}

void code_allies(auto& stream, auto& scenario) {
  stream.list(scenario.units, [&](auto& kind) {
    stream.text(kind.id);
    code_amounts(stream, kind.health, kind.armour, kind.reload, kind.return_after);
    code_attack(stream, kind.attack);
    code_lengths(stream, kind.speed, kind.range);
  });
  stream.list(scenario.powers, [&](auto& power) {
    stream.text(power.id);
    code_attack(stream, power.attack);
    code_soldiers(stream, power);
    code_amounts(stream, power.cooldown, power.soldiers_for);
  });
  stream.list(scenario.heroes, [&](auto& hero) {
    stream.below(hero.unit, most_ids);
    stream.below(hero.ability, most_ids);
  });
  for (auto* powers : {&scenario.spells, &scenario.devices})
    stream.list(*powers, [&](auto& power) { stream.below(power, most_ids); });
}

template <class Stream>
void code_scenario(Stream& stream, FieldFor<Stream, Scenario>& scenario, int codec) {
  stream.below(scenario.mode, mode_names.size());
  stream.text(scenario.map_id);
  code_map(stream, scenario.map, scenario.map_id, codec);
  code_terms(stream, scenario.terms, codec);
  stream.list(scenario.towers, [&](auto& kind) {
    if constexpr (is_reader<Stream>) {
      if (codec == 1) return read_tower_kind_of_codec_1(stream, kind);
    }
    code_tower_kind(stream, kind);
  });
  stream.list(scenario.enemies, [&](auto& kind) { code_enemy_kind(stream, kind, codec); });
  stream.list(scenario.waves, [&](auto& wave) {
    stream.list(wave.groups, [&](auto& group) {
      stream.below(group.kind, most_ids);
      code_numbers(stream, group.count, group.gap);
      if (codec > 1) stream.below(group.entrance, most_routes);
    });
  });
  if (codec == 1) return;
  stream.below(scenario.difficulty, difficulty_names.size());
  code_allies(stream, scenario);
  stream.list(scenario.sends, [&](auto& send) {
    stream.below(send.enemy, most_ids);
    code_amounts(stream, send.count, send.gap, send.price, send.income, send.from_wave);
  });
}

class ScenarioCheck {
 public:
  explicit ScenarioCheck(const Scenario& scenario) : scenario_(scenario) {}

  [[nodiscard]] bool passes() const {
    const Terms& terms = scenario_.terms;
    return scenario_.map.faults().empty() && terms.step_ms > 0 && terms.castle > 0 && terms.pay_every > 0 &&
           !scenario_.waves.empty() && scenario_.spells.size() <= most_spells &&
           (scenario_.devices.empty() || scenario_.devices.size() == device_kinds) && all(scenario_.waves) &&
           all(scenario_.towers) && all(scenario_.enemies) && all(scenario_.units) && all(scenario_.powers) &&
           all(scenario_.heroes) && all(scenario_.spells) && all(scenario_.devices) && all(scenario_.sends);
  }

 private:
  template <class Item>
  [[nodiscard]] bool all(const std::vector<Item>& items) const {
    return std::ranges::all_of(items, [this](const Item& item) { return this->valid(item); });
  }

  [[nodiscard]] bool valid(EnemyKindId id) const { return index(id) < scenario_.enemies.size(); }
  [[nodiscard]] bool valid(UnitKindId id) const { return index(id) < scenario_.units.size(); }
  [[nodiscard]] bool valid(PowerId id) const { return index(id) < scenario_.powers.size(); }
  [[nodiscard]] bool valid(const Group& group) const { return valid(group.kind.value_or(EnemyKindId{})); }
  [[nodiscard]] bool valid(const Wave& wave) const { return !wave.groups.empty() && all(wave.groups); }
  [[nodiscard]] bool valid(const TowerLevel& level) const {
    return level.soldiers == 0 || valid(level.soldier);
  }
  [[nodiscard]] bool valid(const TowerKind& kind) const { return !kind.levels.empty() && all(kind.levels); }
  [[nodiscard]] bool valid(const Power& power) const { return power.soldiers == 0 || valid(power.soldier); }
  [[nodiscard]] bool valid(const HeroKind& hero) const { return valid(hero.unit) && valid(hero.ability); }
  [[nodiscard]] bool valid(const SendKind& send) const { return valid(send.enemy) && send.gap > 0; }
  [[nodiscard]] static bool valid(const UnitKind& kind) { return kind.health > 0; }
  [[nodiscard]] bool valid(const EnemyKind& kind) const { return valid(kind.split) && valid(kind.summons); }
  [[nodiscard]] bool valid(const Brood& brood) const {
    return brood.count == 0 || (valid(brood.kind) && scenario_[brood.kind].split.count == 0 &&
                                scenario_[brood.kind].summons.count == 0);
  }

  const Scenario& scenario_;
};

}  // namespace

void write_scenario(BitWriter& writer, const Scenario& scenario) {
  code_scenario(writer, scenario, codec_version);
}

std::optional<Scenario> read_scenario(BitReader& reader, int codec) {
  Scenario scenario;
  code_scenario(reader, scenario, codec);
  if (reader.failed() || !ScenarioCheck(scenario).passes()) return std::nullopt;
  return scenario;
}

}  // namespace parlor::towers
