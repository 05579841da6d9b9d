#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

#include "royale/bots/path_follower.hpp"
#include "royale/bots/tactics.hpp"
#include "royale/shared/shot.hpp"

namespace parlor::royale::tactics {

namespace {

int rounds_for(const Situation& s, Slot slot) {
  const Gun& gun = s.self().inventory[slot];
  return gun.present() ? gun.loaded + s.self().inventory[s.rules[gun.weapon].ammo] : 0;
}

/// How far a weapon is worth firing: a scatter gun only while a fair share of its pellets would land.
float useful_range(WeaponId id, const Rules& rules) {
  const float reach = reach_of(id, rules) + rules.player.body_radius / 2;
  const float spread = Angle::degrees(rules[id].spread).radians();
  return spread > 0 ? std::min(reach, 6.5F * rules.player.body_radius / spread) : reach;
}

Slot best_slot(const Situation& s, float gap) {
  Slot best = Slot::melee;
  float best_score = 0;
  for (const Slot slot : {Slot::first_gun, Slot::second_gun}) {
    if (rounds_for(s, slot) == 0) continue;
    const Gun& gun = s.self().inventory[slot];
    const Weapon& weapon = s.rules[gun.weapon];
    float score = s.blackboard.personality.weapon_preference[index(gun.weapon)] *
                  (slot == s.self().inventory.held ? 1.3F : 1);
    if (s.blackboard.tactical)
      score *= (weapon.body_damage + weapon.blast_damage) *
               static_cast<float>(weapon.pellets * weapon.burst) / static_cast<float>(weapon.cycle());
    if (s.blackboard.tactical && gun.loaded == 0) score /= 4;
    if (gap > useful_range(gun.weapon, s.rules) || gap < weapon.blast) score /= 10;
    if (score > best_score) std::tie(best, best_score) = std::pair{slot, score};
  }
  // In melee range, switching to a melee weapon is quicker than reloading.
  const Gun& blade = s.self().inventory[Slot::melee];
  if (blade.present() && s.self().inventory[best].loaded == 0 &&
      gap < 2 * useful_range(blade.weapon, s.rules))
    return Slot::melee;
  return best;
}

/// While it only defends, whether a stray shot at the foe could hit somebody who has not attacked.
bool endangers_bystander(const Situation& s, const Foe& foe) {
  const WeaponId weapon = s.self().inventory.weapon();
  const float margin = 3 * s.rules.player.body_radius;
  const float widest_miss = 30 + s.rules[weapon].spread / 2;
  const auto is_in_the_way = [&](const Foe& other) {
    const Angle off = Angle::of(other.position - s.here()) - Angle::of(foe.position - s.here());
    return !s.may_attack(other) && within(s.here(), other.position, reach_of(weapon, s.rules) + margin) &&
           (std::abs(off.signed_degrees()) < widest_miss || within(s.here(), other.position, margin));
  };
  return s.only_defends() && std::ranges::any_of(s.blackboard.memory.foes(), is_in_the_way);
}

/// Points at the foe, and shoots if a shot could land.
void engage(Situation& s, const Foe& foe) {
  const float gap = distance(s.here(), foe.position);
  s.hold(best_slot(s, gap));
  const WeaponId weapon = s.self().inventory.weapon();
  const bool could_land = gap <= useful_range(weapon, s.rules) && gap >= 0.8F * s.rules[weapon].blast &&
                          s.terrain.is_clear(s.here(), foe.position);
  s.plan.mark =
      AimTarget{foe.position, foe.velocity, foe.seen_at, could_land && !endangers_bystander(s, foe)};
}

/// A short step that keeps the range that suits the gun, and for a tactical bot goes across the line of fire.
Vec2 footwork(Situation& s, const Foe& foe) {
  Destination& step = s.blackboard.footwork;
  if (s.is_on(step)) return step.place;
  Random& random = s.blackboard.random;
  const Vec2 toward = unit(foe.position - s.here());
  const float too_far =
      distance(s.here(), foe.position) - 0.65F * useful_range(s.self().inventory.weapon(), s.rules);
  const float stride = s.rules.player.speed * random.between(0.35F, 0.8F);
  const Vec2 closer = toward * std::clamp(too_far, -stride / 2, stride);
  const Vec2 aside =
      perpendicular(toward) * (random.chance(0.5F) ? stride : -stride) * (s.blackboard.tactical ? 1 : 0.4F);

  step = {foe.position, s.after(random.between(0.5F, 1.0F))};
  for (const Vec2 offset : {closer + aside, closer - aside, aside, -aside}) {
    const Vec2 place = s.here() + offset;
    if (s.is_safe(place) && is_walkable(s.terrain, s.here(), place, s.rules.player.body_radius)) {
      step.place = place;
      break;
    }
  }
  return step.place;
}

/// Everybody spends the first moments of a match on loot, and the cautious spend longer.
bool is_still_looting(const Situation& s) {
  if (s.rules.paces_fights) return s.in_truce();
  return s.rules.seconds(since_start(s.now()) - s.rules.truce) <
         20 + 60 * (1 - s.blackboard.personality.confidence);
}

/// How closely packed the living are in the safe zone, where the start of a match is 1.
float crowding_of(const Situation& s) {
  const float radius = s.snapshot.zone.at(s.after(10)).radius;
  const float map_size = s.terrain.map().size();
  const float room = std::min(std::numbers::pi_v<float> * radius * radius, map_size * map_size);
  const float full_width = s.rules.map.size * s.rules.map.scale;
  const float room_each_at_start = full_width * full_width / static_cast<float>(s.rules.max_players);
  const auto enemies = static_cast<float>(s.snapshot.alive) - static_cast<float>(s.snapshot.team.size());
  return std::max(enemies, 1.0F) * room_each_at_start / std::max(room, 1.0F);
}

/// Whether it has the health, ammunition and gear that its confidence asks for.
bool is_well_equipped(const Situation& s, float choosiness) {
  const Inventory& inventory = s.self().inventory;
  const float caution = (1 - s.blackboard.personality.confidence) * choosiness;
  float magazines = 0;
  for (const Slot slot : {Slot::first_gun, Slot::second_gun}) {
    if (!inventory[slot].present()) continue;
    magazines += static_cast<float>(rounds_for(s, slot)) /
                 static_cast<float>(s.rules[inventory[slot].weapon].magazine);
  }
  const int gear = static_cast<int>(inventory.protection(s.rules.helmets, s.rules).has_value()) +
                   static_cast<int>(inventory.protection(s.rules.vests, s.rules).has_value()) +
                   static_cast<int>(inventory[Slot::second_gun].present());
  return s.self().health >= s.rules.player.health * (0.55F + 0.35F * caution) &&
         magazines >= 0.5F + 3 * caution && static_cast<float>(gear) >= choosiness / 2 + 3 * caution;
}

}  // namespace

bool is_armed(const Situation& s) {
  return rounds_for(s, Slot::first_gun) + rounds_for(s, Slot::second_gun) > 0;
}

Vec2 cover_from(Situation& s, Vec2 danger) {
  Destination& refuge = s.blackboard.refuge;
  if (s.is_on(refuge)) return refuge.place;
  constexpr int places_tried = 14;
  const float stride = s.rules.player.speed;
  float best_score = -1e9F;
  refuge = {s.snapshot.zone.to.centre, s.after(1.5F)};
  for (int i = 0; i < places_tried; ++i) {
    const Vec2 place = s.blackboard.random.point_in({s.here(), 1.5F * stride});
    if (within(place, s.here(), stride / 3) || !s.is_safe(place) || !s.can_stand_at(place)) continue;
    float score = distance(place, danger) - distance(place, s.here()) / 2;
    if (s.terrain.map().wall_between(s.here(), place)) score -= stride;
    const bool covered = !s.terrain.is_clear(danger, place) ||
                         s.terrain.canopy_over({place, s.rules.player.body_radius}) != ObstacleId::none;
    if (covered && s.blackboard.tactical) score += 1.5F * stride;
    if (score > best_score) std::tie(refuge.place, best_score) = std::pair{place, score};
  }
  return refuge.place;
}

const Foe* foe_that_matters(const Situation& s) {
  const auto remoteness = [&](const Foe& foe) {
    return distance(s.here(), foe.position) * (s.in_view(foe) ? 1.0F : 4.0F) *
           (foe.appearance.knocked ? 3.0F : 1.0F) * (s.may_attack(foe) ? 1.0F : 100.0F);
  };
  const Foe* best = nullptr;
  for (const Foe& foe : s.blackboard.memory.foes()) {
    if (foe.known && (best == nullptr || remoteness(foe) < remoteness(*best))) best = &foe;
  }
  return best;
}

bool is_pressed(Situation& s) {
  if (s.foe == nullptr || !s.in_view(*s.foe) || !s.may_attack(*s.foe)) return false;
  const float gap = distance(s.here(), s.foe->position);
  const float stride = s.rules.player.speed;
  const bool under_fire = s.blackboard.memory.under_fire_from(s.now()).has_value();
  if (!under_fire && s.in_truce()) return false;
  if (!is_armed(s) && s.self().inventory[Slot::melee].present()) return gap < stride;
  if (!is_armed(s)) return gap < stride / 2 && (under_fire || s.snapshot.zone.to.radius < stride);

  const float wants_out_below = s.rules.player.health * (0.45F - 0.35F * s.blackboard.personality.confidence);
  if (s.blackboard.tactical && s.self().health < wants_out_below && gap > stride) return false;
  if (under_fire) return gap < 1.2F * useful_range(s.self().inventory[best_slot(s, gap)].weapon, s.rules);
  return gap < stride * (is_still_looting(s) ? 0.35F : 0.5F + 0.3F * s.blackboard.personality.confidence);
}

bool wants_a_fight(Situation& s) {
  if (has_respawns(s.goal())) return true;
  const float crowding = crowding_of(s);
  if (is_still_looting(s) || !is_well_equipped(s, crowding > 2 ? 0.3F : 1)) return false;
  if (s.rules.paces_fights) return s.restraint == Restraint::none;
  // While the zone is uncrowded, only confident bots seek fights.
  return s.blackboard.personality.confidence > std::min(0.8F, 1.4F - 0.55F * crowding);
}

bool fight(Situation& s) {
  if (s.foe == nullptr || !s.in_view(*s.foe)) return false;
  if (s.goal() == Goal::practice && !is_armed(s)) return false;
  const Foe& foe = *s.foe;
  engage(s, foe);
  if (s.self().task == Task::reloading && s.blackboard.tactical) {
    s.plan.goal = cover_from(s, foe.position);
  } else if (s.self().inventory.held == Slot::melee || !s.terrain.is_clear(s.here(), foe.position)) {
    s.plan.goal = s.is_safe(foe.position) && !within(s.here(), foe.position, s.rules.player.hand_reach)
                      ? foe.position
                      : footwork(s, foe);
  } else {
    s.plan.goal = footwork(s, foe);
  }
  return true;
}

bool hunt(Situation& s) {
  const bool is_prey = s.goal() == Goal::infection && s.snapshot.side == survivors;
  if (s.foe == nullptr || !s.is_safe(s.foe->position) || is_prey) return false;
  s.plan.goal = s.foe->position;
  s.plan.mark = AimTarget{.position = s.foe->position, .seen_at = s.now()};
  return true;
}

bool return_fire(Situation& s) {
  const bool provoked = s.blackboard.memory.under_fire_from(s.now()) || is_pressed(s) || wants_a_fight(s);
  if (s.foe != nullptr && s.in_view(*s.foe) && s.may_attack(*s.foe) && is_armed(s) && provoked)
    engage(s, *s.foe);
  return true;
}

bool flee(Situation& s) {
  std::optional<Vec2> danger = s.blackboard.memory.under_fire_from(s.now());
  if (s.foe != nullptr && s.foe->appearance.weapon != WeaponId::fists && !s.foe->appearance.knocked) {
    const float their_reach =
        std::min(1.2F * reach_of(s.foe->appearance.weapon, s.rules), s.rules.view.size.y / 2);
    const bool lately = s.now() - s.foe->seen_at < s.rules.ticks(1);
    const float wariness = s.blackboard.tactical ? 1 : 0.6F;
    if (danger || (lately && within(s.here(), s.foe->position, their_reach * wariness)))
      danger = s.foe->position;
  }
  if (!danger) return false;
  s.plan.goal = cover_from(s, *danger);
  s.blackboard.roaming.until = long_ago;
  // Going straight back for the loot would only start the retreat again.
  if (s.blackboard.pile_sought != 0)
    s.blackboard.memory.give_up_on(std::exchange(s.blackboard.pile_sought, 0));
  if (s.foe == nullptr || !s.in_view(*s.foe)) heal(s);
  return true;
}

}  // namespace parlor::royale::tactics
