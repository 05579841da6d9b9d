#include <algorithm>
#include <cmath>
#include <utility>

#include "royale/bots/path_follower.hpp"
#include "royale/bots/tactics.hpp"
#include "royale/shared/shot.hpp"

namespace parlor::royale::tactics {

namespace {

/// A grenade that it has, and is free to throw: one that hurts, or else one that smokes.
std::optional<ItemId> usable_grenade(const Situation& s, bool hurts) {
  if (s.self().task != Task::none || s.now() < s.blackboard.next_throw) return std::nullopt;
  for (std::size_t i = 0; i < s.rules.items.size(); ++i) {
    const auto id = static_cast<ItemId>(i);
    const Item& item = s.rules[id];
    if (item.kind == ItemKind::grenade && s.self().inventory[id] > 0 &&
        (s.rules[item.weapon].blast > 0) == hurts)
      return id;
  }
  return std::nullopt;
}

void wind_up(Situation& s, ItemId grenade, float away) {
  s.plan.action = {.verb = Verb::use,
                   .argument = std::to_underlying(grenade),
                   .reach = reach_for(away, s.rules[s.rules[grenade].weapon])};
  s.blackboard.next_throw = s.after(s.blackboard.random.between(3.0F, 7.0F));
}

/// By whichever straight way ends furthest from it, even through it: a fire outlasts any wait in a corner.
bool leave_fire(Situation& s, Vec2 fire) {
  Destination& escape = s.blackboard.escape;
  if (s.follow(escape)) return true;
  float furthest = 0;
  for (int bearing = 0; bearing < bearing_count; ++bearing) {
    const Vec2 place = s.here() + bearing_angle(bearing).direction() * (0.8F * s.rules.player.speed);
    if (distance(place, fire) <= furthest ||
        !is_walkable(s.terrain, s.here(), place, s.rules.player.body_radius))
      continue;
    escape = {place, s.after(1)};
    furthest = distance(place, fire);
  }
  return s.follow(escape);
}

}  // namespace

/// At an enemy whom it faces, or at where one has just taken cover. Never while it only defends, since a
/// blast also hurts those whom the bot cannot see.
bool throw_frag(Situation& s) {
  const auto frag = usable_grenade(s, /*hurts=*/true);
  if (!frag || s.only_defends() || s.foe == nullptr || s.now() - s.foe->seen_at > s.rules.ticks(2))
    return true;
  const Weapon& weapon = s.rules[s.rules[*frag].weapon];
  const float gap = distance(s.here(), s.foe->position);
  const float off = (Angle::of(s.foe->position - s.here()) - s.self().aim).signed_degrees();
  constexpr float facing_degrees = 15;
  if (gap > 1.2F * weapon.blast && gap < weapon.range && std::abs(off) < facing_degrees &&
      s.terrain.is_clear(s.here(), s.foe->position))
    wind_up(s, *frag, gap);
  return true;
}

/// At its own feet, when it is shot at while hurt or while it tends a teammate.
bool throw_smoke(Situation& s) {
  const auto smoke = usable_grenade(s, /*hurts=*/false);
  const bool tending = s.plan.action.verb == Verb::interact;
  if (smoke && s.blackboard.memory.under_fire_from(s.now()) &&
      (tending || s.self().health < 0.6F * s.rules.player.health))
    wind_up(s, *smoke, 0);
  return true;
}

bool avoid_grenade(Situation& s) {
  if (!s.blackboard.tactical) return false;
  for (const SeenGrenade& grenade : s.snapshot.grenades) {
    const float blast = s.rules[grenade.weapon].blast;
    if (blast <= 0 || !within(s.here(), grenade.position, 1.1F * blast)) continue;
    if (grenade.burning) {
      if (s.terrain.is_clear(grenade.position, s.here()) && leave_fire(s, grenade.position)) return true;
      continue;
    }
    s.plan.goal = grenade.position + unit(s.here() - grenade.position) * (1.5F * blast);
    return true;
  }
  return false;
}

}  // namespace parlor::royale::tactics
