// Player movement and weapon handling, shared by the host and the client's prediction. `advance` is a pure
// function of a body, one command, the terrain and the rules, and it rounds positions to the precision of the
// wire. So a client that replays its unacknowledged commands on the host's last body arrives where the host
// will.

#include "royale/shared/body.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace parlor::royale {

namespace {

float speed_of(const Body& body, const PlayerRules& rules) {
  if (body.life == Life::knocked) return rules.crawling_speed;
  return body.task == Task::healing || body.task == Task::reviving ? rules.healing_speed : rules.speed;
}

void walk(Body& body, Angle heading, const Terrain& terrain, const Rules& rules) {
  float speed = speed_of(body, rules.player);
  if (terrain.map().is_water(body.position)) speed *= rules.river.slows_to;
  const Vec2 wished = body.position + heading.direction() * rules.per_tick(speed);
  body.position = round_position(terrain.settle({wished, rules.player.body_radius}));
}

void drive(Body& body, const Command& command, const Terrain& terrain, const Rules& rules) {
  Chassis car = chassis_of(body, rules);
  roll(car, command.moving ? std::optional(command.heading) : std::nullopt, terrain, rules);
  body.position = car.position + seat_offset(CarSeat::driver, car.heading, rules);
  body.ride = {CarSeat::driver, car.heading, car.speed};
}

void cycle(Body& body, bool forward, const Rules& rules) {
  Slot slot = body.inventory.held;
  do {
    slot = static_cast<Slot>((index(slot) + (forward ? 1 : slot_count - 1)) % slot_count);
  } while (slot != Slot::melee && !body.inventory[slot].present());
  hold(body, slot, rules);
}

void start_reloading(Body& body, const Rules& rules) {
  const Gun& gun = body.inventory[body.inventory.held];
  const Weapon& weapon = rules[gun.weapon];
  if (body.task != Task::reloading && gun.loaded < weapon.magazine && body.inventory[weapon.ammo] > 0) {
    body.begin(Task::reloading, weapon.reload_time);
  }
}

void start_using(Body& body, const Action& action, const Rules& rules) {
  const ItemId id{action.argument};
  if (index(id) >= rules.items.size() || body.inventory[id] == 0 || body.task == Task::throwing) return;
  const Item& item = rules[id];
  const bool already = body.task == Task::healing && body.in_use == id;
  if (item.kind == ItemKind::medicine && !already && body.health < rules.player.health) {
    body.begin(Task::healing, item.use_time);
    body.in_use = id;
  } else if (item.kind == ItemKind::grenade && !body.driving()) {
    body.begin(Task::throwing, item.use_time);
    body.in_use = id;
    body.throw_reach = action.reach;
  }
}

void perform(Body& body, const Action& action, const Rules& rules) {
  switch (action.verb) {
    case Verb::reload: start_reloading(body, rules); break;
    case Verb::cycle: cycle(body, action.argument != 0, rules); break;
    case Verb::use: start_using(body, action, rules); break;
    case Verb::hold:
      if (action.argument < slot_count) hold(body, Slot{action.argument}, rules);
      break;
    default: break;  // The rest involve the world, and are the host's alone.
  }
}

void finish_task(Body& body, MoveResult& move_result, const Rules& rules) {
  if (body.task == Task::reloading) {
    Gun& gun = body.inventory[body.inventory.held];
    const Weapon& weapon = rules[gun.weapon];
    const auto rounds =
        static_cast<std::uint16_t>(std::min<int>(weapon.magazine - gun.loaded, body.inventory[weapon.ammo]));
    gun.loaded += rounds;
    body.inventory[weapon.ammo] -= rounds;
  } else if (body.task == Task::healing && body.inventory[body.in_use] > 0) {
    --body.inventory[body.in_use];
    body.health += (rules.player.health - body.health) * rules[body.in_use].restores;
  } else if (body.task == Task::throwing && body.inventory[body.in_use] > 0) {
    --body.inventory[body.in_use];
    move_result.threw = true;
  }
  move_result.revived = body.task == Task::reviving;
  body.stop_task();
}

void pull_trigger(Body& body, MoveResult& move_result, const Rules& rules) {
  Gun& gun = body.inventory[body.inventory.held];
  const Weapon& weapon = rules[gun.weapon];
  const bool takes_rounds = weapon.magazine > 0;
  const bool hands_full = body.task == Task::reloading || body.task == Task::throwing || body.driving();
  if (body.cooldown > 0 || hands_full || (takes_rounds && gun.loaded == 0)) return;
  body.stop_task();
  body.cooldown = weapon.fire_time;
  if (takes_rounds) --gun.loaded;
  move_result.attacked = true;
  move_result.spread_seed = body.spread_seed;
  if (weapon.spread > 0) body.spread_seed = static_cast<std::uint32_t>(Random(body.spread_seed).next());
}

}  // namespace

MoveResult advance(Body& body, const Command& command, const Terrain& terrain, const Rules& rules) {
  MoveResult move_result;
  if (body.life == Life::dead) return move_result;
  body.aim = command.aim;
  if (body.driving()) drive(body, command, terrain, rules);
  if (command.moving && !body.riding()) walk(body, command.heading, terrain, rules);
  if (body.cooldown > 0) --body.cooldown;
  if (body.life == Life::knocked) return move_result;

  if (body.task != Task::none && --body.task_left <= 0) finish_task(body, move_result, rules);
  perform(body, command.action, rules);
  if (command.firing) pull_trigger(body, move_result, rules);
  if (body.task == Task::none && body.inventory[body.inventory.held].loaded == 0)
    start_reloading(body, rules);
  return move_result;
}

void hold(Body& body, Slot slot, const Rules& rules) {
  if (slot == body.inventory.held || (slot != Slot::melee && !body.inventory[slot].present())) return;
  body.inventory.held = slot;
  body.stop_task();
  // Switching never shortens the wait after a slow gun's shot.
  body.cooldown = std::max(body.cooldown, rules.player.switch_time);
}

Angle pellet_direction(Angle aim, const Weapon& weapon, std::uint32_t spread_seed, int pellet) {
  const float half = weapon.spread / 2;
  const float aside = Random::stream(spread_seed, "pellet", pellet).between(-half, half);
  return (aim + Angle::degrees(aside)).rounded_to(Command::aim_bits);
}

Chassis chassis_of(const Body& driver, const Rules& rules) {
  const Ride& ride = driver.ride;
  return {driver.position - seat_offset(CarSeat::driver, ride.heading, rules), ride.heading, ride.speed};
}

}  // namespace parlor::royale
