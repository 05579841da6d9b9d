// Bullets, with lag compensation. Each tick a bullet is swept along its path as a ray. It is tested against
// the terrain as it is now, and against players where they were `rewind` ticks ago, which is what the shooter
// saw. The index holds present positions, so the query is widened by the furthest that anybody can have
// moved since.

#include <algorithm>
#include <cmath>
#include <utility>

#include "royale/shared/shot.hpp"
#include "royale/sim/damage.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

struct Victim {
  Seat seat{};
  float distance = 0;
  bool headshot = false;
};

float car_hull(const Rules& rules) { return 1.3F * rules.car.radius; }

/// Indices into `SpatialIndex::players`.
std::span<const std::uint32_t> things_near(const World& world, const Bullet& bullet, float reach,
                                           std::vector<std::uint32_t>& scratch) {
  const Rules& rules = world.rules;
  // A player who is catching up on late commands covers two steps in a tick.
  const float fastest = std::max(most_haste * rules.player.speed, world.cars.empty() ? 0 : rules.car.speed);
  const float moved_since = 2 * rules.per_tick(fastest) * static_cast<float>(bullet.rewind);
  return world.where.players.near(
      Box::spanning(bullet.path.origin, bullet.path.at(reach))
          .grown(std::max(rules.player.body_radius + moved_since, car_hull(rules))),
      scratch);
}

std::optional<Victim> first_victim(const World& world, const Bullet& bullet, float reach,
                                   std::span<const std::uint32_t> candidates) {
  const PlayerRules& sizes = world.rules.player;
  std::optional<Victim> first;
  for (const std::uint32_t id : candidates) {
    if (id >= world.players.size()) break;
    const auto seat = static_cast<Seat>(id);
    const Player& player = world[seat];
    if (!player.afoot() || player.team == world[bullet.shooter].team) continue;
    const Vec2 centre = player.trail[world.tick - bullet.rewind];
    const auto met = shot_meets(bullet.path, {centre, sizes.body_radius});
    if (!met || *met > reach || (first && std::pair{*met, seat} > std::pair{first->distance, first->seat}))
      continue;
    first = {seat, *met,
             std::abs(cross(centre - bullet.path.origin, bullet.path.direction)) <= sizes.head_radius};
  }
  return first;
}

void strike_player(World& world, const Bullet& bullet, const Victim& victim) {
  const Weapon& weapon = world.rules[bullet.weapon];
  wound(world, victim.seat, victim.headshot ? weapon.head_damage : weapon.body_damage,
        {Cause::weapon, bullet.shooter, bullet.weapon, victim.headshot}, bullet.angle);
}

void strike_terrain(World& world, const Bullet& bullet, const TerrainHit& hit) {
  // A little short of the surface, so that a wall does not hide its own sparks.
  Effect effect{
      .position = bullet.path.at(hit.distance - 2), .direction = bullet.angle, .by = bullet.shooter};
  if (hit.obstacle != ObstacleId::none) {
    effect.kind = EffectKind::obstacle_hit;
    effect.obstacle = (*world.map)[hit.obstacle].kind;
    hurt_obstacle(world, hit.obstacle, world.rules[bullet.weapon].body_damage, bullet.shooter);
  }
  world.effects.push_back(effect);
}

/// A car is open, so a bullet damages it on the way in and flies on.
void strike_cars(World& world, const Bullet& bullet, float reach, std::span<const std::uint32_t> candidates) {
  for (; !candidates.empty() && candidates.back() >= world.players.size();
       candidates = candidates.first(candidates.size() - 1)) {
    Car& car = world.cars[candidates.back() - world.players.size()];
    const auto met = first_touch(bullet.path, Circle{car.chassis.position, car_hull(world.rules)});
    if (!met || *met <= 0 || *met > reach) continue;
    world.effects.push_back({.position = bullet.path.at(*met), .direction = bullet.angle});
    hurt_car(world, car, world.rules[bullet.weapon].body_damage, bullet.shooter);
  }
}

}  // namespace

void launch(World& world, Seat shooter, const MoveResult& move_result, Ticks rewind) {
  Player& player = world[shooter];
  const WeaponId id = player.body.inventory.weapon();
  const Weapon& weapon = world.rules[id];
  player.attacked_at = world.tick;
  ++world.attacks[index(id)];
  const bool is_silent = weapon.silent || player.body.inventory.traits(world.rules).silent;
  if (weapon.kind == WeaponKind::gun && !is_silent) world.noises.push_back({player.body.position, shooter});
  for (int pellet = 0; pellet < weapon.pellets; ++pellet) {
    const Angle angle = pellet_direction(player.body.aim, move_result, pellet);
    // Start at the body, not the muzzle: a barrel can poke through a wall.
    const Ray path{player.body.position, angle.direction()};
    world.bullets.push_back({++world.last_key, shooter, id, angle, path, reach_of(id, world.rules), rewind});
  }
}

void fly_bullets(World& world) {
  std::vector<std::uint32_t> near;
  for (Bullet& bullet : world.bullets) {
    const float step = flight_step(bullet.weapon, bullet.range_left, world.rules);
    const auto blocked = world.terrain.cast(bullet.path, step);
    const float reach = blocked ? blocked->distance : step;
    const auto candidates = things_near(world, bullet, reach, near);
    const auto victim = first_victim(world, bullet, reach, candidates);
    const float flown = victim ? victim->distance : reach;
    strike_cars(world, bullet, flown, candidates);
    if (victim) {
      strike_player(world, bullet, *victim);
    } else if (blocked) {
      strike_terrain(world, bullet, *blocked);
    }
    bullet.range_left = victim || blocked ? 0 : bullet.range_left - step;
    if (bullet.range_left <= 0 && world.rules[bullet.weapon].blast > 0)
      explode(world, bullet.path.at(std::max(0.0F, flown - 2)), bullet.weapon, bullet.shooter);
    bullet.path.origin = bullet.path.at(step);
  }
  std::erase_if(world.bullets, [](const Bullet& bullet) { return bullet.range_left <= 0; });
}

}  // namespace parlor::royale
