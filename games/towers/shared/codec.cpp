// Each `code_` function describes a layout once, for both a BitWriter and a BitReader.

#include "towers/shared/codec.hpp"

#include <algorithm>
#include <type_traits>

#include "core/bit_stream.hpp"

namespace parlor::towers {

namespace {

constexpr std::string_view saved_game_signature = "parlor-towers-game";
constexpr float furthest = longest_side * longest_side * tile_px;

void code_numbers(auto& stream, auto&... values) { (stream.number(values, 2), ...); }

/// Refuses what is no length on any map, such as a NaN.
template <class Stream>
void code_lengths(Stream& stream, auto&... values) {
  (stream.real(values), ...);
  if constexpr (is_reader<Stream>) {
    if (!((values >= 0 && values <= furthest) && ...)) stream.fail();
  }
}

void code_map(BitWriter& writer, const Map& map) {
  writer.text(map.title());
  writer.below(map.tiles().width() - 1, longest_side);
  writer.below(map.tiles().height() - 1, longest_side);
  for (const TilePos tile : map.tiles().bounds()) writer.below(map.tiles()[tile], tile_kinds);
}

void code_map(BitReader& reader, Map& map) {
  std::string title;
  TilePos last;
  reader.text(title);
  reader.below(last.x, longest_side);
  reader.below(last.y, longest_side);
  Grid<Tile> tiles(last.x + 1, last.y + 1);
  for (const TilePos tile : tiles.bounds()) reader.below(tiles[tile], tile_kinds);
  map = Map(std::move(title), std::move(tiles));
}

void code_terms(auto& stream, auto& terms) {
  code_numbers(stream, terms.step_ms, terms.castle, terms.coins, terms.wage, terms.pay_every, terms.score,
               terms.tower_penalty, terms.damage_penalty, terms.refund, terms.first_rest, terms.rest,
               terms.early_bonus, terms.strength, terms.growth, terms.ally_strength, terms.two_stars,
               terms.three_stars);
  code_lengths(stream, terms.bullet_speed);
}

void code_scenario(auto& stream, auto& scenario) {
  stream.below(scenario.mode, mode_names.size());
  stream.text(scenario.map_id);
  code_map(stream, scenario.map);
  code_terms(stream, scenario.terms);
  stream.list(scenario.towers, [&](auto& kind) {
    stream.text(kind.id);
    stream.flag(kind.hits_fliers);
    stream.list(kind.levels, [&](auto& level) {
      code_numbers(stream, level.price, level.damage, level.reload, level.slow, level.slow_for, level.income);
      code_lengths(stream, level.range, level.splash);
    });
  });
  stream.list(scenario.enemies, [&](auto& kind) {
    stream.text(kind.id);
    stream.flag(kind.flies);
    code_numbers(stream, kind.health, kind.castle_damage, kind.score, kind.bounty, kind.armour, kind.heal,
                 kind.heal_every);
    code_lengths(stream, kind.speed, kind.heal_range);
  });
  stream.list(scenario.waves, [&](auto& wave) {
    stream.list(wave.groups, [&](auto& group) {
      stream.below(group.kind, 256);
      code_numbers(stream, group.count, group.gap);
    });
  });
}

void code_scene(auto& stream, auto& scene) {
  code_numbers(stream, scene.tick, scene.castle, scene.kills, scene.waves_begun, scene.to_come,
               scene.countdown, scene.enemies_made, scene.bullets_made);
  stream.near(scene.score, 0, 8);
  stream.below(scene.result, 3);
  stream.flag(scene.paused);
  stream.below(scene.haste, most_haste + 1);
  for (auto& player : scene.players) {
    if (!stream.flag(player.funded)) continue;
    stream.flag(player.present);
    stream.text(player.name);
    stream.number(player.coins, 7);
  }
  stream.list(scene.towers, [&](auto& tower) {
    stream.below(tower.tile.x, longest_side);
    stream.below(tower.tile.y, longest_side);
    stream.below(tower.owner, most_players);
    stream.below(tower.targeting, targetings);
    code_numbers(stream, tower.kind, tower.level, tower.reloading, tower.target);
  });
  stream.list(scene.enemies, [&](auto& enemy) {
    code_numbers(stream, enemy.id, enemy.kind, enemy.health, enemy.full_health, enemy.slow, enemy.slow_for);
    code_lengths(stream, enemy.travelled);
  });
  stream.list(scene.bullets, [&](auto& bullet) {
    code_numbers(stream, bullet.id, bullet.kind, bullet.level, bullet.target);
    code_lengths(stream, bullet.position.x, bullet.position.y);
  });
}

void code_event(auto& stream, auto& event) {
  stream.below(event.kind, Event::kinds);
  code_lengths(stream, event.at.x, event.at.y);
  code_numbers(stream, event.subject, event.amount);
}

bool is_valid(const Scenario& scenario) {
  const auto is_known = [&](const Group& group) {
    return index(group.kind.value_or(EnemyKindId{})) < scenario.enemies.size();
  };
  const auto can_come = [&](const Wave& wave) {
    return !wave.groups.empty() && std::ranges::all_of(wave.groups, is_known);
  };
  const Terms& terms = scenario.terms;
  return scenario.map.faults().empty() && terms.step_ms > 0 && terms.castle > 0 && terms.pay_every > 0 &&
         !scenario.waves.empty() && std::ranges::all_of(scenario.waves, can_come) &&
         std::ranges::none_of(scenario.towers, [](const TowerKind& kind) { return kind.levels.empty(); });
}

bool is_valid(const Scene& scene, const Scenario& scenario) {
  const auto is_listed = [&](const auto& one) {
    return index(one.kind) < scenario.towers.size() && one.level < std::ssize(scenario[one.kind].levels);
  };
  const auto is_known = [&](const Enemy& enemy) {
    return index(enemy.kind) < scenario.enemies.size() && enemy.full_health > 0 && enemy.slow < 100;
  };
  return std::ranges::all_of(scene.towers, is_listed) && std::ranges::all_of(scene.bullets, is_listed) &&
         std::ranges::all_of(scene.enemies, is_known) && (scene.to_come == 0 || scene.waves_begun > 0);
}

}  // namespace

void write_opening(const Scenario& scenario, std::optional<PlayerId> viewer, const Scene& scene,
                   Buffer& out) {
  BitWriter writer(out);
  writer.flag(true);
  code_scenario(writer, scenario);
  writer.below(viewer, most_players);
  code_scene(writer, scene);
  writer.number(0);
}

void write_update(const Scene& scene, std::span<const Event> events, Buffer& out) {
  BitWriter writer(out);
  writer.flag(false);
  code_scene(writer, scene);
  writer.number(events.size());
  for (const Event& event : events) code_event(writer, event);
}

std::optional<Report> read_report(Bytes bytes, const Scenario* known) {
  BitReader reader(bytes);
  Report report;
  if (bool opens = false; reader.flag(opens)) {
    MatchInfo& match_info = report.match_info.emplace();
    code_scenario(reader, match_info.scenario);
    reader.below(match_info.viewer, most_players);
    known = is_valid(match_info.scenario) ? &match_info.scenario : nullptr;
  }
  code_scene(reader, report.scene);
  reader.list(report.events, [&](Event& event) { code_event(reader, event); });
  if (known == nullptr || !reader.finished() || !is_valid(report.scene, *known)) return std::nullopt;
  return report;
}

Buffer write_saved_game(const Scenario& scenario, const Scene& scene) {
  Buffer out(saved_game_signature.begin(), saved_game_signature.end());
  out.push_back(codec_version);
  write_opening(scenario, std::nullopt, scene, out);
  return out;
}

std::optional<Report> read_saved_game(Bytes bytes) {
  constexpr std::size_t version_at = saved_game_signature.size();
  if (bytes.size() <= version_at || !text_of(bytes).starts_with(saved_game_signature)) return std::nullopt;
  return bytes[version_at] == codec_version ? read_report(bytes.subspan(version_at + 1), nullptr)
                                            : std::nullopt;
}

}  // namespace parlor::towers
