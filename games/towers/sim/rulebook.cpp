#include "towers/sim/rulebook.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/hash.hpp"
#include "towers/shared/stats.hpp"
#include "towers/sim/daily_map.hpp"

namespace parlor::towers {

namespace {

void scale_strength(Scenario& scenario, int percent) {
  scenario.terms.strength = std::max(1, percent_of(scenario.terms.strength, percent));
}

void set_challenge(Scenario& scenario, const Challenge& challenge) {
  scale_strength(scenario, challenge.strength);
  if (challenge.castle > 0) scenario.terms.castle = challenge.castle;
  if (!challenge.has_heroes) scenario.heroes.clear();
  if (!challenge.has_spells) scenario.spells.clear();
  std::erase_if(scenario.towers, [&](const TowerKind& kind) {
    return !challenge.towers.empty() && std::ranges::count(challenge.towers, kind.id) == 0;
  });
}

Scenario in_mode(const Rulebook& rules, Mode mode, const Mission& mission, Difficulty difficulty) {
  if (mode != Mode::campaign)
    return mode == Mode::classic ? rules.classic : mode == Mode::endless ? rules.endless : rules.versus;
  Scenario scenario = mission.scenario;
  scenario.difficulty = difficulty;
  if (difficulty == Difficulty::easy) scale_strength(scenario, rules.easy_strength);
  if (difficulty == Difficulty::hard) scale_strength(scenario, rules.hard_strength);
  if (difficulty == Difficulty::challenge) set_challenge(scenario, mission.challenge);
  return scenario;
}

/// Scores follow what is played, whatever the map is called, how it looks and whoever keeps it.
std::string own_map_id(const Map& map) {
  StateHash hash;
  hash.add(map.tiles().width());
  for (const TilePos tile : map.tiles().bounds()) hash.add(map.tiles()[tile]);
  if (map.settings().coins > 0) hash.add(map.settings().coins);
  for (const WrittenWave& wave : map.settings().waves) {
    for (const char letter : write_wave(wave) + "\n") hash.add(letter);
  }
  return fmt::format("own-{:016x}", hash.value());
}

}  // namespace

Scenario Rulebook::scenario(Mode mode, std::string_view map_id, Difficulty difficulty) const {
  const Mission& mission = *std::ranges::find(campaign, map_id, &Mission::id);
  Scenario scenario = in_mode(*this, mode, mission, difficulty);
  scenario.map_id = map_id;
  scenario.map = mission.scenario.map;
  return scenario;
}

Scenario Rulebook::scenario(Mode mode, Day day) const {
  constexpr std::size_t mission = 3;
  Scenario scenario = in_mode(*this, mode, campaign[mission], Difficulty::normal);
  scenario.map_id = daily_map_id;
  scenario.map = daily_map(day);
  return scenario;
}

std::expected<Scenario, std::string> Rulebook::scenario(Mode mode, Map map, Difficulty difficulty) const {
  Scenario scenario = in_mode(*this, mode, campaign.front(), difficulty);
  scenario.map_id = own_map_id(map);
  return on_map(std::move(scenario), std::move(map));
}

}  // namespace parlor::towers
