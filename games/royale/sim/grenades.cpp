#include <algorithm>
#include <utility>

#include "royale/sim/damage.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

/// The share of its speed that a grenade loses in a second, were it lost evenly. It slides for its first
/// speed divided by this.
constexpr float grenade_drag = 3.6F;
constexpr float grenade_radius = 8;
constexpr float bounciness = 0.45F;

void slide(Grenade& grenade, const Terrain& terrain, const Rules& rules) {
  const Ray path{grenade.position, unit(grenade.velocity)};
  const float step = length(grenade.velocity);
  grenade.velocity = grenade.velocity * (1 - rules.per_tick(grenade_drag));
  const auto hit = terrain.cast(path, step + grenade_radius);
  if (!hit) {
    grenade.position = path.at(step);
    return;
  }
  grenade.position = path.at(std::max(0.0F, hit->distance - grenade_radius));
  const Vec2 contact = path.at(hit->distance - 1);
  const Vec2 normal = unit(terrain.settle({contact, grenade_radius}) - contact);
  grenade.velocity = (grenade.velocity - normal * (2 * dot(grenade.velocity, normal))) * bounciness;
}

/// Whether nothing solid lies between.
bool is_exposed(const Terrain& terrain, Vec2 blast, ObstacleId id) {
  const Vec2 centre = terrain.map()[id].centre;
  const auto hit = terrain.cast({blast, unit(centre - blast)}, distance(blast, centre));
  return !hit || hit->obstacle == id;
}

void explode(World& world, const Grenade& grenade) {
  const Weapon& weapon = world.rules[grenade.weapon];
  const Vec2 at = grenade.position;
  const auto damage_at = [&](Vec2 centre, float radius) {
    return weapon.body_damage * std::min(1.0F, 1 - (distance(at, centre) - radius) / weapon.blast);
  };
  world.effects.push_back({.kind = EffectKind::blast, .position = at});
  world.noises.push_back({at});

  // The thrower is last, so that a grenade which takes the last two makes them the winner.
  std::vector<Seat> seats = world.seats;
  std::ranges::stable_partition(seats, [&](Seat seat) { return seat != grenade.thrower; });
  for (const Seat seat : seats) {
    const Player& player = world[seat];
    const float damage = damage_at(player.body.position, world.rules.player.body_radius);
    const bool own = seat == grenade.thrower;
    const bool spared = !player.alive() || (!own && player.team == world[grenade.thrower].team);
    if (damage <= 0 || spared || !world.terrain.is_clear(at, player.body.position)) continue;
    wound(world, seat, damage,
          {Cause::weapon, own ? std::nullopt : std::optional(grenade.thrower), grenade.weapon},
          Angle::of(player.body.position - at));
  }

  // What the blast destroys still shields what is behind it.
  const Map& map = *world.map;
  std::vector<std::pair<ObstacleId, float>> struck;
  for (const TilePos chunk : map.chunks_of(Box::around(at, weapon.blast + map.tile_size()))) {
    for (const ObstacleId id : map.obstacles_in(chunk)) {
      const float damage = damage_at(map[id].centre, map[id].radius);
      if (damage > 0 && world.terrain.stands(id) && is_exposed(world.terrain, at, id))
        struck.emplace_back(id, damage);
    }
  }
  for (const auto& [id, damage] : struck) hurt_obstacle(world, id, damage);
}

}  // namespace

void throw_grenade(World& world, Seat thrower) {
  const Rules& rules = world.rules;
  const Body& body = world[thrower].body;
  const WeaponId weapon = rules[body.in_use].weapon;
  const float reach = rules[weapon].range * static_cast<float>(body.throw_reach) / Action::full_reach;
  ++world.attacks[index(weapon)];
  world.grenades.push_back({++world.last_key, thrower, weapon, body.position,
                            body.aim.direction() * (reach * rules.per_tick(grenade_drag)),
                            world.tick + rules[weapon].fuse});
}

void roll_grenades(World& world) {
  for (Grenade& grenade : world.grenades) {
    slide(grenade, world.terrain, world.rules);
    if (world.tick < grenade.bursts) continue;
    if (world.rules[grenade.weapon].blast > 0) {
      explode(world, grenade);
    } else {
      world.smokes.push_back(
          {++world.last_key, as_seen(grenade.position), world.tick, world.tick + world.rules.smoke.time});
    }
  }
  std::erase_if(world.grenades, [&](const Grenade& grenade) { return world.tick >= grenade.bursts; });
  std::erase_if(world.smokes, [&](const Smoke& smoke) { return world.tick >= smoke.clears; });
}

}  // namespace parlor::royale
