#include <algorithm>
#include <utility>

#include "royale/sim/damage.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

/// Whether nothing solid lies between.
bool is_exposed(const Terrain& terrain, Vec2 blast, ObstacleId id) {
  const Vec2 centre = terrain.map()[id].centre;
  const auto hit = terrain.cast({blast, unit(centre - blast)}, distance(blast, centre));
  return !hit || hit->obstacle == id;
}

/// `damage_at` is given the place of a body.
void wound_all(World& world, Vec2 at, WeaponId weapon, Seat attacker, auto damage_at) {
  const TeamId team = world[attacker].team;
  const auto strike = [&](Seat seat) {
    const Body& body = world[seat].body;
    const float damage = damage_at(body.position);
    const bool own = seat == attacker;
    if (damage <= 0 || !world[seat].afoot() || (!own && world[seat].team == team) ||
        !world.terrain.is_clear(at, body.position))
      return;
    wound(world, seat, damage * body.inventory.traits(world.rules).blast_taken,
          {Cause::weapon, own ? std::nullopt : std::optional(attacker), weapon},
          Angle::of(body.position - at));
  };
  // The attacker is last, so that a grenade which takes the last two makes them the winner.
  for (const Seat seat : world.seats) {
    if (seat != attacker) strike(seat);
  }
  strike(attacker);
}

}  // namespace

void explode(World& world, Vec2 at, WeaponId weapon, Seat attacker) {
  const Weapon& kind = world.rules[weapon];
  const auto damage_at = [&](Vec2 centre, float radius) {
    return kind.blast_damage * std::min(1.0F, 1 - (distance(at, centre) - radius) / kind.blast);
  };
  world.effects.push_back({.kind = EffectKind::blast, .position = at, .weapon = weapon});
  world.noises.push_back({at});
  wound_all(world, at, weapon, attacker,
            [&](Vec2 centre) { return damage_at(centre, world.rules.player.body_radius); });
  for (Car& car : world.cars) {
    const float damage = damage_at(car.chassis.position, world.rules.car.radius);
    if (damage > 0 && world.terrain.is_clear(at, car.chassis.position))
      hurt_car(world, car, 2 * damage, attacker);
  }

  // What the blast destroys still shields what is behind it.
  const Map& map = *world.map;
  std::vector<std::pair<ObstacleId, float>> struck;
  for (const TilePos chunk : map.chunks_of(Box::around(at, kind.blast + map.tile_size()))) {
    for (const ObstacleId id : map.obstacles_in(chunk)) {
      const float damage = damage_at(map[id].centre, map[id].radius);
      if (damage > 0 && world.terrain.stands(id) && is_exposed(world.terrain, at, id))
        struck.emplace_back(id, damage);
    }
  }
  for (const auto& [id, damage] : struck) hurt_obstacle(world, id, damage, attacker);
}

void burn(World& world, const Grenade& fire, float seconds) {
  const Weapon& kind = world.rules[fire.weapon];
  wound_all(world, fire.position, fire.weapon, fire.thrower, [&](Vec2 centre) {
    return within(centre, fire.position, kind.blast) ? kind.blast_damage * seconds : 0;
  });
}

void set_off(World& world, Vec2 at, Seat attacker) {
  const WeaponId weapon = world.rules.explosive;
  world.grenades.push_back(
      {++world.last_key, attacker, weapon, at, {}, world.tick + world.rules[weapon].fuse});
}

}  // namespace parlor::royale
