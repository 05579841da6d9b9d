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
  const Vec2 wished = body.position + heading.direction() * rules.per_tick(speed_of(body, rules.player));
  body.position = round_position(terrain.settle({wished, rules.player.body_radius}));
}

void cycle(Body& body, bool forward, const Rules& rules) {
  Slot slot = body.kit.held;
  do {
    slot = static_cast<Slot>((index(slot) + (forward ? 1 : slot_count - 1)) % slot_count);
  } while (slot != Slot::fists && !body.kit[slot].present());
  hold(body, slot, rules);
}

void start_reloading(Body& body, const Rules& rules) {
  const Gun& gun = body.kit[body.kit.held];
  const Weapon& weapon = rules[gun.weapon];
  if (body.task != Task::reloading && gun.loaded < weapon.magazine && body.kit[weapon.ammo] > 0) {
    body.begin(Task::reloading, weapon.reload_time);
  }
}

void start_healing(Body& body, ItemId item, const Rules& rules) {
  if (index(item) >= rules.items.size() || rules[item].kind != ItemKind::medicine) return;
  const bool already = body.task == Task::healing && body.medicine == item;
  if (already || body.kit[item] == 0 || body.health >= rules.player.health) return;
  body.medicine = item;
  body.begin(Task::healing, rules[item].use_time);
}

void perform(Body& body, const Action& action, const Rules& rules) {
  switch (action.verb) {
    case Verb::reload: start_reloading(body, rules); break;
    case Verb::cycle: cycle(body, action.argument != 0, rules); break;
    case Verb::use: start_healing(body, ItemId{action.argument}, rules); break;
    case Verb::hold:
      if (action.argument < slot_count) hold(body, Slot{action.argument}, rules);
      break;
    default: break;  // The rest involve the world, and are the host's alone.
  }
}

void finish_task(Body& body, Deeds& deeds, const Rules& rules) {
  if (body.task == Task::reloading) {
    Gun& gun = body.kit[body.kit.held];
    const Weapon& weapon = rules[gun.weapon];
    const auto rounds =
        static_cast<std::uint16_t>(std::min<int>(weapon.magazine - gun.loaded, body.kit[weapon.ammo]));
    gun.loaded += rounds;
    body.kit[weapon.ammo] -= rounds;
  } else if (body.task == Task::healing && body.kit[body.medicine] > 0) {
    --body.kit[body.medicine];
    body.health += (rules.player.health - body.health) * rules[body.medicine].restores;
  }
  deeds.revived = body.task == Task::reviving;
  body.stop_task();
}

void pull_trigger(Body& body, Deeds& deeds, const Rules& rules) {
  Gun& gun = body.kit[body.kit.held];
  if (body.cooldown > 0 || body.task == Task::reloading || (gun.present() && gun.loaded == 0)) return;
  const Weapon& weapon = rules[gun.weapon];
  body.stop_task();
  body.cooldown = weapon.fire_time;
  if (gun.present()) --gun.loaded;
  deeds.attacked = true;
  deeds.spread_seed = body.spread_seed;
  if (weapon.spread > 0) body.spread_seed = static_cast<std::uint32_t>(Random(body.spread_seed).next());
}

}  // namespace

Deeds advance(Body& body, const Command& command, const Terrain& terrain, const Rules& rules) {
  Deeds deeds;
  if (body.life == Life::dead) return deeds;
  body.aim = command.aim;
  if (command.moving) walk(body, command.heading, terrain, rules);
  if (body.cooldown > 0) --body.cooldown;
  if (body.life == Life::knocked) return deeds;

  if (body.task != Task::none && --body.task_left <= 0) finish_task(body, deeds, rules);
  perform(body, command.action, rules);
  if (command.firing) pull_trigger(body, deeds, rules);
  if (body.task == Task::none && body.kit[body.kit.held].loaded == 0) start_reloading(body, rules);
  return deeds;
}

void hold(Body& body, Slot slot, const Rules& rules) {
  if (slot == body.kit.held || (slot != Slot::fists && !body.kit[slot].present())) return;
  body.kit.held = slot;
  body.stop_task();
  // Switching never shortens the wait after a slow gun's shot.
  body.cooldown = std::max(body.cooldown, rules.player.switch_time);
}

Angle pellet_direction(Angle aim, const Weapon& weapon, std::uint32_t spread_seed, int pellet) {
  const float half = weapon.spread / 2;
  const float aside = Random::stream(spread_seed, "pellet", pellet).between(-half, half);
  return (aim + Angle::degrees(aside)).rounded_to(Command::aim_bits);
}

Vec2 round_position(Vec2 position) {
  const Vec2 steps = position * position_steps_per_px;
  return Vec2{static_cast<float>(round_to_int(steps.x)), static_cast<float>(round_to_int(steps.y))} /
         position_steps_per_px;
}

}  // namespace parlor::royale
