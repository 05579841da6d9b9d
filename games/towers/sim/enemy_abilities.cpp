#include "towers/sim/world.hpp"

namespace parlor::towers {

namespace {

/// A crowd of healers could fill every message with effects that nobody could tell apart.
constexpr std::size_t most_events_for_healing = 200;
/// A unit sees through stealth this far.
constexpr float unit_reveal = 110;
/// An explosion hurts units as much as so many of the enemy's strikes.
constexpr int strikes_in_an_explosion = 4;

void heal_others(World& world, std::size_t place) {
  const Enemy& healer = world.enemies[place];
  const EnemyKind& kind = world.scenario[healer.kind];
  const int gift = percent_of(healer.full_health, kind.heal);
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

void hasten_others(World& world, std::size_t place) {
  const EnemyKind& kind = world.scenario[world.enemies[place].kind];
  world.enemy_grid.near(world.enemy_grid.position(place), kind.hasten_range, [&](std::size_t other) {
    if (other != place) world.enemies[other].haste.renew(kind.hasten, pulse_steps + 1);
  });
}

void silence(World& world, std::size_t place, Tower& tower) {
  const EnemyKindId kind = world.enemies[place].kind;
  tower.silenced_for = world.scenario[kind].silence_for;
  world.events.push_back({.kind = Event::Kind::silenced,
                          .at = centre_of(tower.tile),
                          .subject = index(kind),
                          .from = world.enemy_grid.position(place)});
}

/// Calls `visit(tower)` for each within `reach` that can shoot now.
void for_each_shooter(World& world, Vec2 centre, float reach, const auto& visit) {
  world.tower_grid.tiles_near(centre, reach, [&](TilePos tile) {
    const auto standing = world.tower_grid[tile].standing;
    if (!standing) return;
    Tower& tower = world.towers[*standing];
    if (tower.silenced_for == 0 && stats_of(world.scenario, tower).attack.exists()) visit(tower);
  });
}

void silence_nearest(World& world, std::size_t place) {
  const Vec2 at = world.enemy_grid.position(place);
  const auto far = [&](const Tower& tower) { return length_squared(centre_of(tower.tile) - at); };
  Tower* nearest = nullptr;
  for_each_shooter(world, at, world.scenario[world.enemies[place].kind].silence_range, [&](Tower& tower) {
    if (nearest == nullptr || far(tower) < far(*nearest)) nearest = &tower;
  });
  if (nearest != nullptr) silence(world, place, *nearest);
}

}  // namespace

/// A stunned enemy uses none.
void use_enemy_abilities(World& world) {
  for (std::size_t place = 0; place < world.enemies.size(); ++place) {
    Enemy& enemy = world.enemies[place];
    const EnemyKind& kind = world.scenario[enemy.kind];
    if (enemy.health == 0 || enemy.stunned_for > 0) continue;
    if (is_due(world, enemy.id, kind.heal_every)) heal_others(world, place);
    if (is_due(world, enemy.id, kind.silence_every)) silence_nearest(world, place);
    if (is_due(world, enemy.id, kind.summon_every)) add_brood(world, enemy, kind.summons);
    if (kind.hasten > 0 && is_due(world, enemy.id, pulse_steps)) hasten_others(world, place);
    if (kind.regeneration > 0 && enemy.burn.steps == 0 && is_due(world, enemy.id, pulse_steps))
      enemy.health =
          std::min(enemy.full_health, enemy.health + percent_of(enemy.full_health, kind.regeneration));
  }
}

/// Stealth fails near a unit or a tower that reveals, and while the enemy burns.
void reveal_enemies(World& world) {
  bool any_hidden = false;
  for (Enemy& enemy : world.enemies) {
    enemy.is_hidden = world.scenario[enemy.kind].is_stealthy && enemy.burn.steps == 0;
    any_hidden = any_hidden || enemy.is_hidden;
  }
  if (!any_hidden) return;
  const auto reveal = [&](std::size_t place) { world.enemies[place].is_hidden = false; };
  for (const Tower& tower : world.towers) {
    const float reach = stats_of(world.scenario, tower).reveal;
    if (reach > 0) world.enemy_grid.near(centre_of(tower.tile), reach, reveal);
  }
  for (const Unit& unit : world.units) {
    if (unit.back_in == 0) world.enemy_grid.near(unit.position, unit_reveal, reveal);
  }
}

void explode(World& world, std::size_t place) {
  const EnemyKindId id = world.enemies[place].kind;
  const EnemyKind& kind = world.scenario[id];
  const Vec2 at = world.enemy_grid.position(place);
  world.events.push_back({Event::Kind::exploded, at, index(id), round_to_int(kind.explosion)});
  if (kind.silence_for > 0)
    for_each_shooter(world, at, kind.explosion, [&](Tower& tower) { silence(world, place, tower); });
  for (Unit& unit : world.units) {
    if (within(unit.position, at, kind.explosion))
      hurt_unit(world, unit, strikes_in_an_explosion * kind.strike);
  }
}

}  // namespace parlor::towers
