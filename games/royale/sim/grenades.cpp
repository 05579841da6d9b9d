#include <algorithm>

#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

/// The share of its speed that a grenade loses in a second, were it lost evenly. It slides for its first
/// speed divided by this.
constexpr float grenade_drag = 3.6F;
constexpr float grenade_radius = 8;
constexpr float bounciness = 0.45F;

/// True if it has bounced off something.
bool slide(Grenade& grenade, const Terrain& terrain, const Rules& rules) {
  const Ray path{grenade.position, unit(grenade.velocity)};
  const float step = length(grenade.velocity);
  grenade.velocity = grenade.velocity * (1 - rules.per_tick(grenade_drag));
  const auto hit = terrain.cast(path, step + grenade_radius);
  if (!hit) {
    grenade.position = path.at(step);
    return false;
  }
  grenade.position = path.at(std::max(0.0F, hit->distance - grenade_radius));
  const Vec2 contact = path.at(hit->distance - 1);
  const Vec2 normal = unit(terrain.settle({contact, grenade_radius}) - contact);
  grenade.velocity = (grenade.velocity - normal * (2 * dot(grenade.velocity, normal))) * bounciness;
  return true;
}

bool touches_enemy(const World& world, const Grenade& grenade) {
  return std::ranges::any_of(world.players, [&](const Player& player) {
    return player.afoot() && player.team != world[grenade.thrower].team &&
           within(player.body.position, grenade.position,
                  world.rules.player.body_radius + 2 * grenade_radius);
  });
}

/// It is given an index, because an explosion may add to the list.
void roll_grenade(World& world, std::size_t i) {
  constexpr float seconds_between_burns = 0.25F;
  Grenade& grenade = world.grenades[i];
  const Weapon& weapon = world.rules[grenade.weapon];
  if (grenade.burning) {
    if ((grenade.bursts - world.tick) % world.rules.ticks(seconds_between_burns) == 0)
      burn(world, grenade, seconds_between_burns);
    return;
  }
  const bool bounced = weapon.kind == WeaponKind::grenade && slide(grenade, world.terrain, world.rules);
  if (weapon.on_contact && (bounced || touches_enemy(world, grenade))) grenade.bursts = world.tick;
  if (world.tick < grenade.bursts) return;
  if (weapon.burn_time > 0) {
    grenade.burning = true;
    grenade.bursts = world.tick + weapon.burn_time;
  } else if (weapon.blast > 0) {
    explode(world, grenade.position, grenade.weapon, grenade.thrower);
  } else {
    world.smokes.push_back(
        {++world.last_key, as_seen(grenade.position), world.tick, world.tick + world.rules.smoke.time});
  }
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
  for (std::size_t i = 0; i < world.grenades.size(); ++i) roll_grenade(world, i);
  std::erase_if(world.grenades, [&](const Grenade& grenade) { return world.tick >= grenade.bursts; });
  std::erase_if(world.smokes, [&](const Smoke& smoke) { return world.tick >= smoke.clears; });
}

}  // namespace parlor::royale
