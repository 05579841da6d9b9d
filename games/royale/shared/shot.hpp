// How a shot travels. The host decides hits with these, and a client shows its own shots with them.

#pragma once

#include <algorithm>
#include <optional>

#include "core/geometry.hpp"
#include "royale/shared/command.hpp"
#include "royale/shared/rules.hpp"

namespace parlor::royale {

/// How far from the attacker's centre a weapon reaches.
inline float reach_of(WeaponId weapon, const Rules& rules) {
  return rules[weapon].range + (rules[weapon].kind == WeaponKind::melee ? rules.player.hand_reach : 0);
}

/// The `Action::reach` that lands a grenade this far away, or as near to that as it goes.
inline std::uint8_t reach_for(float away, const Weapon& grenade) {
  return static_cast<std::uint8_t>(round_to_int(Action::full_reach * std::min(1.0F, away / grenade.range)));
}

/// In px a tick.
inline float speed_of_shot(WeaponId weapon, const Rules& rules) {
  return rules.per_tick(rules.bullet_speed * rules[weapon].velocity);
}

/// How far a shot goes in its next tick.
inline float flight_step(WeaponId weapon, float range_left, const Rules& rules) {
  return rules[weapon].kind == WeaponKind::melee ? range_left
                                                 : std::min(range_left, speed_of_shot(weapon, rules));
}

/// How far along the ray a shot meets a body. Bodies may overlap, and a shooter never hits one behind them.
inline std::optional<float> shot_meets(const Ray& ray, const Circle& body) {
  if (dot(body.centre - ray.origin, ray.direction) < 0) return std::nullopt;
  return first_touch(ray, body);
}

}  // namespace parlor::royale
