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
  const bool is_busy =
      body.task == Task::healing || body.task == Task::reviving || body.task == Task::calling;
  return is_busy ? rules.healing_speed : rules.speed;
}

void walk(Body& body, Angle heading, const Terrain& terrain, const Rules& rules) {
  const Traits traits = body.inventory.traits(rules);
  float speed = speed_of(body, rules.player);
  if (!traits.swims && terrain.map().is_water(body.position)) speed *= rules.river.slows_to;
  if (body.cooldown > 0 || body.wound > 0) speed *= rules[body.inventory.weapon()].slows_to;
  speed *= std::min(most_haste, traits.speed * (body.boost > 0 ? rules.player.boost_speed : 1));
  // A longer step could pass through a wall.
  const float step = std::min(rules.per_tick(speed), rules.player.body_radius);
  const Vec2 wished = body.position + heading.direction() * step;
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
    body.begin(Task::reloading, duration_of(Task::reloading, body, rules));
  }
}

void start_using(Body& body, const Action& action, const Rules& rules) {
  const ItemId id{action.argument};
  if (index(id) >= rules.items.size() || body.inventory[id] == 0 || body.task == Task::throwing) return;
  const Item& item = rules[id];
  const bool already = body.task == Task::healing && body.in_use == id;
  const bool would_help =
      item.kind == ItemKind::medicine
          ? body.health < rules.player.health
          : item.kind == ItemKind::boost && body.boost + item.lasts / 2 < rules.player.boost_limit;
  if (would_help && !already) {
    body.in_use = id;
    body.begin(Task::healing, duration_of(Task::healing, body, rules));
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

void load_rounds(Body& body, const Rules& rules) {
  Gun& gun = body.inventory[body.inventory.held];
  const Weapon& weapon = rules[gun.weapon];
  const int at_once = weapon.reload_rounds > 0 ? weapon.reload_rounds : weapon.magazine;
  const auto rounds = static_cast<std::uint16_t>(
      std::min<int>({at_once, weapon.magazine - gun.loaded, body.inventory[weapon.ammo]}));
  gun.loaded += rounds;
  body.inventory[weapon.ammo] -= rounds;
  if (weapon.reload_rounds > 0) start_reloading(body, rules);
}

void finish_task(Body& body, MoveResult& move_result, const Rules& rules) {
  const Task done = body.task;
  body.stop_task();
  if (done == Task::reloading) {
    load_rounds(body, rules);
  } else if (done == Task::healing && body.inventory[body.in_use] > 0) {
    --body.inventory[body.in_use];
    body.health += (rules.player.health - body.health) * rules[body.in_use].restores;
    body.boost = std::min(body.boost + rules[body.in_use].lasts, rules.player.boost_limit);
  } else if (done == Task::throwing && body.inventory[body.in_use] > 0) {
    --body.inventory[body.in_use];
    move_result.threw = true;
  }
  move_result.revived = done == Task::reviving;
  move_result.called = done == Task::calling;
}

/// It heals once a second, so that most views need not carry a new health.
void spend_boost(Body& body, const Rules& rules) {
  if (body.boost == 0) return;
  --body.boost;
  if (body.boost % rules.tick_rate == 0)
    body.health = std::min(rules.player.health, body.health + rules.player.boost_heals);
}

bool can_fire(const Body& body, const Weapon& weapon) {
  // A gun that is loaded round by round can fire those that are in.
  const bool is_open = body.task == Task::reloading && weapon.reload_rounds == 0;
  return !is_open && body.task != Task::throwing && !body.driving() &&
         (weapon.magazine == 0 || body.inventory[body.inventory.held].loaded > 0);
}

void wind(Body& body, const Weapon& weapon, bool pulled) {
  if (pulled && (weapon.spins || body.cooldown == 0)) {
    body.wound = std::min(body.wound + 1, weapon.wind_time);
  } else {
    body.wound = weapon.spins ? std::max(0, body.wound - 1) : 0;
  }
}

void work_trigger(Body& body, bool pulled, MoveResult& move_result, const Rules& rules) {
  Gun& gun = body.inventory[body.inventory.held];
  const Weapon& weapon = rules[gun.weapon];
  if (!can_fire(body, weapon)) {
    body.burst_left = 0;
    pulled = false;
  }
  wind(body, weapon, pulled);
  const bool starts = pulled && body.wound >= weapon.wind_time;
  if (body.cooldown > 0 || (!starts && body.burst_left == 0)) return;
  body.stop_task();
  body.burst_left = static_cast<std::uint8_t>((body.burst_left > 0 ? body.burst_left : weapon.burst) - 1);
  body.cooldown = body.burst_left > 0 ? weapon.burst_time : weapon.fire_time;
  if (!weapon.spins) body.wound = 0;
  if (weapon.magazine > 0) --gun.loaded;
  move_result.attacked = true;
  move_result.spread_seed = body.spread_seed;
  move_result.spread = weapon.spread * body.inventory.traits(rules).spread;
  if (weapon.spread > 0) body.spread_seed = static_cast<std::uint32_t>(Random(body.spread_seed).next());
}

}  // namespace

MoveResult advance(Body& body, const Command& command, const Terrain& terrain, const Rules& rules) {
  MoveResult move_result;
  if (body.life == Life::dead) return move_result;
  body.aim = command.aim;
  if (body.airborne()) return move_result;
  if (body.driving()) drive(body, command, terrain, rules);
  if (command.moving && !body.riding()) walk(body, command.heading, terrain, rules);
  if (body.cooldown > 0) --body.cooldown;
  if (body.life == Life::knocked) return move_result;

  spend_boost(body, rules);
  if (body.task != Task::none && --body.task_left <= 0) finish_task(body, move_result, rules);
  perform(body, command.action, rules);
  if (command.firing || body.burst_left > 0 || body.wound > 0)
    work_trigger(body, command.firing, move_result, rules);
  if (body.task == Task::none && body.inventory[body.inventory.held].loaded == 0)
    start_reloading(body, rules);
  return move_result;
}

void hold(Body& body, Slot slot, const Rules& rules) {
  if (slot == body.inventory.held || (slot != Slot::melee && !body.inventory[slot].present())) return;
  body.inventory.held = slot;
  body.burst_left = 0;
  body.wound = 0;
  body.stop_task();
  // Switching never shortens the wait after a slow gun's shot.
  body.cooldown = std::max(body.cooldown, rules.player.switch_time);
}

Ticks duration_of(Task task, const Body& body, const Rules& rules) {
  const Traits traits = body.inventory.traits(rules);
  const auto scaled = [](Ticks time, float factor) {
    return std::max(1, round_to_int(static_cast<float>(time) * factor));
  };
  switch (task) {
    case Task::reloading: return scaled(rules[body.inventory.weapon()].reload_time, traits.reload_time);
    case Task::healing: return scaled(rules[body.in_use].use_time, traits.use_time);
    case Task::throwing: return scaled(rules[body.in_use].use_time, 1);
    case Task::calling: return scaled(rules.team.call_time, 1);
    default: return scaled(rules.team.revive_time, 1);
  }
}

Angle pellet_direction(Angle aim, const MoveResult& shot, int pellet) {
  const float half = shot.spread / 2;
  const float aside = Random::stream(shot.spread_seed, "pellet", pellet).between(-half, half);
  return (aim + Angle::degrees(aside)).rounded_to(Command::aim_bits);
}

Chassis chassis_of(const Body& driver, const Rules& rules) {
  const Ride& ride = driver.ride;
  return {driver.position - seat_offset(CarSeat::driver, ride.heading, rules), ride.heading, ride.speed};
}

}  // namespace parlor::royale
