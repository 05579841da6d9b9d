#include <algorithm>

#include "royale/bots/tactics.hpp"
#include "royale/shared/interaction.hpp"

namespace parlor::royale::tactics {

namespace {

bool is_in_squad(const Appearance& other) { return other.mate != 0 && other.mate != ally; }

float outside_next_zone_by(const Situation& s) {
  const Circle& next = s.snapshot.zone.to;
  return distance(s.here(), next.centre) - next.radius;
}

bool is_waiting_for_team(const Situation& s) {
  const auto is_coming = [](const SeenPlayer& one) {
    return is_in_squad(one.appearance) && one.appearance.seat == CarSeat::none && !one.appearance.knocked;
  };
  return s.now() < s.blackboard.sets_off && std::ranges::any_of(s.snapshot.players, is_coming);
}

bool is_stalled(Situation& s) {
  Destination& milestone = s.blackboard.milestone;
  if (!within(s.here(), milestone.place, 5 * s.rules.car.radius)) milestone = {s.here(), s.after(1.8F)};
  return s.now() > milestone.until;
}

}  // namespace

/// A leader takes an empty car if the next zone is a long walk away, and the others get in with a teammate.
/// No bot drives during the truce, since it could run somebody over.
bool take_car(Situation& s) {
  const float stride = s.rules.player.speed;
  if (s.now() < s.blackboard.next_drive) return false;
  const bool would_drive = !s.in_truce() && !leader_of(s) && outside_next_zone_by(s) > 3 * stride &&
                           s.self().inventory[Slot::first_gun].present() &&
                           s.after(15) > s.snapshot.zone.starts;
  for (const SeenCar& car : s.snapshot.cars) {
    const SeenPlayer* driver = driver_of(car, s.snapshot, s.rules);
    const bool wanted = driver == nullptr ? would_drive : is_in_squad(driver->appearance);
    if (!wanted || car.state != CarState::sound || !within(s.here(), car.position, 2 * stride)) continue;
    s.plan.goal = car.position;
    if (!can_board(s.here(), car.position, s.terrain, s.rules)) return true;
    s.plan.action = {Verb::ride};
    const Circle& next = s.snapshot.zone.to;
    s.blackboard.journey = {next.centre + unit(s.here() - next.centre) * (0.6F * next.radius), s.after(30)};
    s.blackboard.sets_off = s.after(2.5F);
    s.blackboard.milestone = {s.here(), s.after(2)};
    s.blackboard.next_drive = s.after(0.5F);
    return true;
  }
  return false;
}

/// A passenger stays in. A driver gets out on arriving, on getting stuck, or if left at the wheel by a
/// teammate.
bool ride(Situation& s) {
  if (!s.self().riding()) return false;
  if (!s.self().driving()) return true;
  Blackboard& blackboard = s.blackboard;
  const bool arrived = outside_next_zone_by(s) < -0.15F * s.snapshot.zone.to.radius ||
                       within(s.here(), blackboard.journey.place, s.rules.player.speed);
  if (leader_of(s) || arrived || s.now() > blackboard.journey.until || is_stalled(s)) {
    s.plan.action = {Verb::ride};
    blackboard.next_drive = s.after(leader_of(s) ? 1 : 15);
  } else if (is_waiting_for_team(s)) {
    blackboard.milestone.until = s.after(1.8F);
  } else {
    s.plan.goal = blackboard.journey.place;
  }
  return true;
}

}  // namespace parlor::royale::tactics
