#include "core/random.hpp"
#include "towers/sim/world.hpp"

namespace parlor::towers {

namespace {

/// A crowd of healers could fill every message with effects that nobody could tell apart.
constexpr std::size_t most_events_for_healing = 200;

const Group& next_group(const World& world) {
  const Wave& wave = world.scenario.wave(world.waves_begun - 1);
  return wave.group_of(wave.size() - world.to_come);
}

void send_one(World& world) {
  const EnemyId id{++world.enemies_made};
  Random random = Random::stream(world.seed, "kind", index(id));
  const EnemyKindId kind =
      next_group(world).kind.value_or(static_cast<EnemyKindId>(random.below(world.scenario.enemies.size())));
  const int health = health_in_wave(world.scenario, world, kind, world.waves_begun - 1);
  world.enemies.push_back({.id = id, .kind = kind, .health = health, .full_health = health});
  --world.to_come;
  world.countdown = world.to_come > 0 ? next_group(world).gap : world.scenario.terms.rest;
}

void breach(World& world, Enemy& enemy) {
  const int castle_damage = std::min(world.castle, world.scenario[enemy.kind].castle_damage);
  world.castle -= castle_damage;
  add_to(world.score, -castle_damage * world.scenario.terms.damage_penalty);
  world.events.push_back(
      {Event::Kind::breach, world.scenario.map.castle(), index(enemy.kind), castle_damage});
  enemy.health = 0;
}

}  // namespace

int health_in_wave(const Scenario& scenario, const Scene& scene, EnemyKindId kind, int wave) {
  const Terms& terms = scenario.terms;
  const auto players = static_cast<int>(std::ranges::count(scene.players, true, &Player::present));
  double health = scenario[kind].health * (terms.strength / 100.0);
  health *= 1 + std::max(0, players - 1) * (terms.ally_strength / 100.0);
  for (; wave > 0 && health < largest_amount; --wave) health *= 1 + terms.growth / 100.0;
  return static_cast<int>(std::clamp<double>(health, 1, largest_amount));
}

void begin_wave(World& world) {
  world.to_come = world.scenario.wave(world.waves_begun++).size();
  world.countdown = next_group(world).gap;
  world.events.push_back({Event::Kind::wave, world.scenario.map.gate(), 0, world.waves_begun});
}

void send_enemies(World& world) {
  if (world.to_come == 0 && !world.scenario.has_wave(world.waves_begun)) return;
  if (world.enemies.size() >= world.most_enemies || --world.countdown > 0) return;
  world.to_come > 0 ? send_one(world) : begin_wave(world);
}

void march(World& world) {
  for (Enemy& enemy : world.enemies) {
    enemy.travelled += speed_of(world.scenario, enemy);
    enemy.slow_for = std::max(0, enemy.slow_for - 1);
    if (enemy.slow_for == 0) enemy.slow = 0;
    if (enemy.travelled >= world.scenario.map.length(world.scenario[enemy.kind].flies)) breach(world, enemy);
  }
}

void heal(World& world) {
  for (std::size_t place = 0; place < world.enemies.size(); ++place) {
    const Enemy& healer = world.enemies[place];
    const EnemyKind& kind = world.scenario[healer.kind];
    if (kind.heal_every == 0 || healer.health == 0 || (world.tick + index(healer.id)) % kind.heal_every != 0)
      continue;
    const auto gift = static_cast<int>(std::int64_t{healer.full_health} * kind.heal / 100);
    world.enemy_grid.near(world.enemy_grid.position(place), kind.heal_range, [&](std::size_t other) {
      Enemy& patient = world.enemies[other];
      const int gain = std::min(gift, patient.full_health - patient.health);
      if (patient.kind == healer.kind || patient.health == 0 || gain == 0) return;
      patient.health += gain;
      if (world.events.size() >= most_events_for_healing) return;
      world.events.push_back(
          {Event::Kind::healed, world.enemy_grid.position(other), index(patient.kind), gain});
    });
  }
}

}  // namespace parlor::towers
