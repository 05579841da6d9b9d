#include "towers/shared/scenario.hpp"

#include <algorithm>
#include <utility>

#include "core/mapped.hpp"

namespace parlor::towers {

std::expected<Wave, std::string> wave_of(const WrittenWave& written, const std::vector<EnemyKind>& enemies) {
  Wave wave;
  for (const auto& [name, count, gap, entrance] : written) {
    Group& group = wave.groups.emplace_back(Group{.count = count, .gap = gap, .entrance = entrance});
    if (name == any_enemy) continue;
    const auto kind = std::ranges::find(enemies, name, &EnemyKind::id);
    if (kind == enemies.end()) return std::unexpected(name);
    group.kind = static_cast<EnemyKindId>(kind - enemies.begin());
  }
  return wave;
}

WrittenWave written_wave(const Wave& wave, const std::vector<EnemyKind>& enemies) {
  return mapped(wave.groups, [&](const Group& group) {
    return WrittenGroup{group.kind ? enemies[index(*group.kind)].id : std::string(any_enemy), group.count,
                        group.gap, group.entrance};
  });
}

std::expected<Scenario, std::string> on_map(Scenario scenario, Map map) {
  scenario.map = std::move(map);
  if (scenario.mode == Mode::classic) return scenario;
  const MapSettings& own = scenario.map.settings();
  if (own.coins > 0) scenario.terms.coins = own.coins;
  if (!own.waves.empty()) scenario.waves.clear();
  for (const WrittenWave& written : own.waves) {
    auto wave = wave_of(written, scenario.enemies);
    if (!wave) return std::unexpected(wave.error());
    scenario.waves.push_back(std::move(*wave));
  }
  return scenario;
}

}  // namespace parlor::towers
