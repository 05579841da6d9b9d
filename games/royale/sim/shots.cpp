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

std::optional<Victim> first_victim(const World& world, const Bullet& bullet, float reach,
                                   std::vector<std::uint32_t>& near) {
  const PlayerRules& sizes = world.rules.player;
  // A player who is catching up on late commands covers two steps in a tick.
  const float fastest = std::max(sizes.speed, world.cars.empty() ? 0 : world.rules.car.speed);
  const float moved_since = 2 * world.rules.per_tick(fastest) * static_cast<float>(bullet.rewind);
  const auto candidates = world.where.players.near(
      Box::spanning(bullet.path.origin, bullet.path.at(reach)).grown(sizes.body_radius + moved_since), near);

  std::optional<Victim> first;
  for (const std::uint32_t id : candidates) {
    const auto seat = static_cast<Seat>(id);
    const Player& player = world[seat];
    if (!player.alive() || player.team == world[bullet.shooter].team) continue;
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
    hurt_obstacle(world, hit.obstacle, world.rules[bullet.weapon].body_damage);
  }
  world.effects.push_back(effect);
}

}  // namespace

void launch(World& world, Seat shooter, const MoveResult& move_result, Ticks rewind) {
  Player& player = world[shooter];
  const WeaponId id = player.body.inventory.weapon();
  const Weapon& weapon = world.rules[id];
  player.attacked_at = world.tick;
  ++world.attacks[index(id)];
  if (weapon.kind == WeaponKind::gun) world.noises.push_back({player.body.position, shooter});
  for (int pellet = 0; pellet < weapon.pellets; ++pellet) {
    const Angle angle = pellet_direction(player.body.aim, weapon, move_result.spread_seed, pellet);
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
    const auto victim = first_victim(world, bullet, blocked ? blocked->distance : step, near);
    if (victim) {
      strike_player(world, bullet, *victim);
    } else if (blocked) {
      strike_terrain(world, bullet, *blocked);
    }
    bullet.path.origin = bullet.path.at(step);
    bullet.range_left = victim || blocked ? 0 : bullet.range_left - step;
  }
  std::erase_if(world.bullets, [](const Bullet& bullet) { return bullet.range_left <= 0; });
}

}  // namespace parlor::royale
