// The numbers that follow from a scenario and a scene together. The rules, the bot and the page share them.

#pragma once

#include "towers/shared/scene.hpp"

namespace parlor::towers {

constexpr int percent_of(int amount, int percent) {
  return static_cast<int>(std::min<std::int64_t>(std::int64_t{amount} * percent / 100, largest_amount));
}

/// To the nearest whole, so that a bonus counts for small amounts too.
constexpr int raised_by(int amount, int percent) {
  return amount + (percent_of(amount, 2 * percent) + 1) / 2;
}

constexpr float as_share(int percent) { return static_cast<float>(percent) / 100; }

inline const TowerLevel& stats_of(const Scenario& scenario, const auto& tower_or_bullet) {
  return scenario[tower_or_bullet.kind].levels[tower_or_bullet.level];
}

inline int price_for(const Player& player, const TowerLevel& level) {
  return level.price - percent_of(level.price, player.upgrade(Upgrade::discount));
}

inline float range_of(const Scenario& scenario, const Scene& scene, const Tower& tower) {
  const TowerLevel& stats = stats_of(scenario, tower);
  int bonus = scenario.map.tiles()[tower.tile] == Tile::hill ? scenario.terms.hill_range : 0;
  if (stats.attack.exists()) bonus += tower.boost.range + scene[tower.owner].upgrade(Upgrade::range);
  return stats.range * as_share(100 + bonus);
}

inline const Route& route_of(const Scenario& scenario, const Enemy& enemy) {
  return scenario.map.routes()[enemy.route];
}

inline Vec2 position_of(const Scenario& scenario, const Enemy& enemy) {
  return route_of(scenario, enemy).point_at(enemy.travelled, scenario[enemy.kind].flies);
}

inline float way_left(const Scenario& scenario, const Enemy& enemy) {
  return route_of(scenario, enemy).length(scenario[enemy.kind].flies) - enemy.travelled;
}

inline float speed_of(const Scenario& scenario, const Enemy& enemy) {
  if (enemy.is_blocked || enemy.stunned_for > 0) return 0;
  return scenario[enemy.kind].speed * static_cast<float>(100 - enemy.slow.amount) / 100 *
         as_share(100 + enemy.haste.amount);
}

/// Each keeps its own rhythm, so that a group does not dive at once.
inline bool is_burrowed(const Scenario& scenario, const Scene& scene, const Enemy& enemy) {
  const EnemyKind& kind = scenario[enemy.kind];
  return kind.burrow_every > 0 &&
         static_cast<int>((scene.tick + 7 * index(enemy.id)) % kind.burrow_every) < kind.burrow_for;
}

inline bool can_hit(const Scenario& scenario, const Scene& scene, const Attack& attack, const Enemy& enemy) {
  return enemy.health > 0 && (attack.hits_fliers || !scenario[enemy.kind].flies) &&
         (attack.hits_burrowed || !is_burrowed(scenario, scene, enemy));
}

/// What is left of a hit after armour and resistance.
inline int damage_through(const EnemyKind& kind, const Attack& attack, int damage, bool is_weakened = false) {
  if (!attack.is_magic && !is_weakened) damage -= kind.armour;
  const int resistance = attack.is_magic ? kind.magic_resistance : kind.physical_resistance;
  return std::max(1, percent_of(damage, 100 - resistance));
}

/// An attack's damage to an enemy of that full health, before bonuses, armour and resistance.
inline int raw_damage(const Scenario& scenario, const Attack& attack, const EnemyKind& kind,
                      int full_health) {
  const int share = percent_of(full_health, attack.share);
  return attack.damage + (kind.is_boss ? percent_of(share, scenario.terms.boss_share) : share);
}

/// All that it takes to reach a level, from 1.
inline int experience_for(const Scenario& scenario, int level) {
  return percent_of(scenario.terms.hero_experience, 50 * level * (level - 1));
}

inline int hero_level(const Scenario& scenario, const Player& player) {
  int level = 1;
  while (level < scenario.terms.hero_levels && player.experience >= experience_for(scenario, level + 1))
    ++level;
  return level;
}

/// The percentage that is added to a unit's health and damage.
inline int bonus_of(const Scenario& scenario, const Scene& scene, const Unit& unit) {
  const Player& player = scene[unit.source.player];
  if (unit.source.kind != Source::Kind::hero) return player.upgrade(Upgrade::soldiers);
  return player.upgrade(Upgrade::hero) + scenario.terms.hero_growth * (hero_level(scenario, player) - 1);
}

inline int full_health_of(const Scenario& scenario, const Scene& scene, const Unit& unit) {
  return raised_by(scenario[unit.kind].health, bonus_of(scenario, scene, unit));
}

inline PowerId power_of(const Scenario& scenario, const Device& device) {
  return scenario.devices[device_number(scenario.map.tiles()[device.tile])];
}

inline int stars_of(const Scenario& scenario, const Scene& scene) {
  if (scene.result != Result::won || scenario.mode == Mode::versus) return 0;
  const int left = 100 * scene.castle / scenario.terms.castle;
  return left >= scenario.terms.three_stars ? 3 : left >= scenario.terms.two_stars ? 2 : 1;
}

/// The least of the castle that would have won one more star. Zero after a loss, or with all three.
inline int castle_for_another_star(const Scenario& scenario, const Scene& scene) {
  const int stars = stars_of(scenario, scene);
  if (stars == 0 || stars == 3) return 0;
  const auto& terms = scenario.terms;
  const int percent = stars == 1 ? std::min(terms.two_stars, terms.three_stars) : terms.three_stars;
  return (percent * terms.castle + 99) / 100;
}

}  // namespace parlor::towers
