// A scene of Classic on a map with one route has no heroes, effects or routes to choose from, and is coded as
// every scene of codec 1 is. Any other has the fields that `is_full` guards too.

#include "towers/shared/scene_codec.hpp"

#include "towers/shared/codec.hpp"
#include "towers/shared/field_codec.hpp"

namespace parlor::towers {

namespace {

bool has_full_scenes(const Scenario& scenario, int codec) {
  return codec > 1 && (scenario.mode != Mode::classic || scenario.map.routes().size() > 1);
}

void code_source(auto& stream, auto& source) {
  stream.below(source.kind, 3);
  stream.below(source.player, most_players);
  if (source.kind == Source::Kind::tower) code_tile(stream, source.tile);
}

void code_player(auto& stream, auto& player, bool is_full) {
  if (!stream.flag(player.funded)) return;
  stream.flag(player.present);
  stream.text(player.name);
  stream.number(player.coins, 7);
  if (!is_full) return;
  for (auto& percent : player.upgrades) code_up_to(stream, strongest_upgrade, percent);
  stream.below(player.hero, 32);
  stream.flag(player.hero_has_fought);
  code_amounts(stream, player.income, player.experience, player.ability_wait);
  for (auto& wait : player.spell_waits) code_amounts(stream, wait);
}

void code_tower(auto& stream, auto& tower, bool is_full) {
  code_tile(stream, tower.tile);
  stream.below(tower.owner, is_full ? most_players : classic_players);
  stream.below(tower.targeting, targetings);
  code_numbers(stream, tower.kind, tower.level, tower.reloading, tower.target);
  if (!is_full) return;
  code_amounts(stream, tower.spent, tower.silenced_for);
  code_percentages(stream, tower.reload_carry, tower.boost.damage, tower.boost.range, tower.boost.rate);
  code_optional(stream, tower.rally, [&](auto& point) { code_lengths(stream, point.x, point.y); });
}

void code_enemy(auto& stream, auto& enemy, bool is_full) {
  code_numbers(stream, enemy.id, enemy.kind, enemy.health, enemy.full_health, enemy.slow.amount,
               enemy.slow.steps);
  code_lengths(stream, enemy.travelled);
  if (!is_full) return;
  stream.number(enemy.route);
  code_up_to(stream, 100, enemy.haste.amount, enemy.weakness.amount);
  code_amounts(stream, enemy.shield, enemy.haste.steps, enemy.weakness.steps, enemy.burn.amount,
               enemy.burn.steps, enemy.stunned_for, enemy.held);
  if (enemy.burn.steps > 0) code_source(stream, enemy.burned_by);
  code_flags(stream, enemy.is_blocked, enemy.is_hidden, enemy.was_sent);
}

template <class Stream>
void code_unit(Stream& stream, FieldFor<Stream, Unit>& unit) {
  code_numbers(stream, unit.id, unit.kind, unit.target);
  code_source(stream, unit.source);
  code_flags(stream, unit.is_hero, unit.is_marching);
  code_amounts(stream, unit.wounds, unit.back_in, unit.leaves_in, unit.reloading);
  code_lengths(stream, unit.post.x, unit.post.y);
  if (stream.changed(unit.position, unit.post)) {
    code_lengths(stream, unit.position.x, unit.position.y);
  } else if constexpr (is_reader<Stream>) {
    unit.position = unit.post;
  }
}

void code_bullet(auto& stream, auto& bullet, bool is_full) {
  code_numbers(stream, bullet.id, bullet.kind, bullet.level, bullet.target);
  code_lengths(stream, bullet.position.x, bullet.position.y);
  if (!is_full) return;
  code_up_to(stream, 2000, bullet.bonus);
  code_source(stream, bullet.source);
}

void code_scene(auto& stream, auto& scene, bool is_full) {
  code_numbers(stream, scene.tick, scene.castle, scene.kills, scene.waves_begun, scene.to_come,
               scene.countdown, scene.enemies_made, scene.bullets_made);
  stream.near(scene.score, 0, 8);
  stream.below(scene.result, 3);
  stream.flag(scene.paused);
  stream.below(scene.haste, most_haste + 1);
  for (auto& player : std::span(scene.players).first(is_full ? most_players : classic_players))
    code_player(stream, player, is_full);
  stream.list(scene.towers, [&](auto& tower) { code_tower(stream, tower, is_full); });
  stream.list(scene.enemies, [&](auto& enemy) { code_enemy(stream, enemy, is_full); });
  stream.list(scene.bullets, [&](auto& bullet) { code_bullet(stream, bullet, is_full); });
  if (!is_full) return;
  code_numbers(stream, scene.place, scene.units_made);
  stream.list(scene.units, [&](auto& unit) { code_unit(stream, unit); });
  stream.list(scene.devices, [&](auto& device) {
    code_tile(stream, device.tile);
    code_amounts(stream, device.wait);
  });
  stream.list(scene.arrivals, [&](auto& arrival) { code_numbers(stream, arrival.send, arrival.count); });
}

void code_tallies(auto& stream, auto& scene) {
  for (auto& player : scene.players) {
    if (!player.funded) continue;
    auto& [damage, kills, hero_kills, spell_kills, spent, given, sent] = player.tally;
    code_amounts(stream, damage, kills, hero_kills, spell_kills, spent, given, sent);
  }
  for (auto& tower : scene.towers) {
    auto& [damage, kills, earned, helped] = tower.tally;
    code_amounts(stream, damage, kills, earned, helped);
  }
}

bool fits(const Scene& scene, const Scenario& scenario) {
  const Grid<Tile>& tiles = scenario.map.tiles();
  const auto is_listed = [&](const auto& one) {
    return index(one.kind) < scenario.towers.size() && one.level < std::ssize(scenario[one.kind].levels);
  };
  const auto stands = [&](const Tower& tower) { return is_listed(tower) && tiles.contains(tower.tile); };
  const auto is_known = [&](const Enemy& enemy) {
    return index(enemy.kind) < scenario.enemies.size() && enemy.full_health > 0 && enemy.slow.amount < 100 &&
           enemy.route < scenario.map.routes().size();
  };
  const auto is_ally = [&](const Unit& unit) {
    return index(unit.kind) < scenario.units.size() && (!unit.is_hero || scene[unit.source.player].hero);
  };
  const auto has_hero = [&](const Player& one) { return !one.hero || *one.hero < scenario.heroes.size(); };
  const auto works = [&](const Device& device) {
    return !scenario.devices.empty() && tiles.contains(device.tile) && is_device(tiles[device.tile]);
  };
  const auto can_come = [&](const Arrival& arrival) { return arrival.send < scenario.sends.size(); };
  using std::ranges::all_of;
  return all_of(scene.towers, stands) && all_of(scene.bullets, is_listed) &&
         all_of(scene.enemies, is_known) && all_of(scene.units, is_ally) && all_of(scene.players, has_hero) &&
         all_of(scene.devices, works) && all_of(scene.arrivals, can_come) &&
         (scene.to_come == 0 || scene.waves_begun > 0);
}

}  // namespace

void write_scene(BitWriter& writer, const Scenario& scenario, const Scene& scene) {
  code_scene(writer, scene, has_full_scenes(scenario, codec_version));
}

void read_scene(BitReader& reader, const Scenario& scenario, Scene& scene, int codec) {
  const bool is_full = has_full_scenes(scenario, codec);
  code_scene(reader, scene, is_full);
  if (!fits(scene, scenario)) return reader.fail();
  if (is_full) return;
  for (Tower& tower : scene.towers) {
    for (const TowerLevel& level : std::span(scenario[tower.kind].levels).first(tower.level + 1))
      tower.spent = std::min(tower.spent + level.price, largest_amount);
  }
}

void write_tallies(BitWriter& writer, const Scene& scene) { code_tallies(writer, scene); }
void read_tallies(BitReader& reader, Scene& scene) { code_tallies(reader, scene); }

}  // namespace parlor::towers
