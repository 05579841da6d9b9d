#include <algorithm>

#include "royale/bots/tactics.hpp"
#include "royale/shared/interaction.hpp"

namespace parlor::royale::tactics {

namespace {

float outside_next_zone_by(const Situation& s) {
  const Circle& next = s.snapshot.zone.to;
  return distance(s.here(), next.centre) - next.radius;
}

bool is_waiting_for_team(const Situation& s) {
  return s.now() < s.mind.sets_off && std::ranges::any_of(
                                          s.snapshot.players,
                                          [](const SeenPlayer& one) {
                                            return one.looks.mate != 0 && one.looks.seat == CarSeat::none &&
                                                   !one.looks.knocked;
                                          });
}

bool is_stalled(Situation& s) {
  Destination& milestone = s.mind.milestone;
  if (!within(s.here(), milestone.place, 5 * s.rules.car.radius)) milestone = {s.here(), s.after(1.8F)};
  return s.now() > milestone.until;
}

}  // namespace

/// A leader takes an empty car if the next zone is a long walk away, and the others get in with a teammate.
bool take_car(Situation& s) {
  const float stride = s.rules.player.speed;
  if (s.now() < s.mind.next_drive) return false;
  const bool would_drive = !leader_of(s) && outside_next_zone_by(s) > 3 * stride &&
                           s.self().kit[Slot::first_gun].present() && s.after(15) > s.snapshot.zone.starts;
  for (const SeenCar& car : s.snapshot.cars) {
    const SeenPlayer* driver = driver_of(car, s.snapshot, s.rules);
    const bool wanted = driver == nullptr ? would_drive : driver->looks.mate != 0;
    if (!wanted || !within(s.here(), car.position, 2 * stride)) continue;
    s.plan.goal = car.position;
    if (!can_board(s.here(), car.position, s.terrain, s.rules)) return true;
    s.plan.action = {Verb::ride};
    const Circle& next = s.snapshot.zone.to;
    s.mind.journey = {next.centre + unit(s.here() - next.centre) * (0.6F * next.radius), s.after(30)};
    s.mind.sets_off = s.after(2.5F);
    s.mind.milestone = {s.here(), s.after(2)};
    s.mind.next_drive = s.after(0.5F);
    return true;
  }
  return false;
}

/// A passenger sits tight. A driver gets out on arriving, on getting stuck, or if left at the wheel by a
/// teammate.
bool ride(Situation& s) {
  if (!s.self().riding()) return false;
  if (!s.self().driving()) return true;
  Mind& mind = s.mind;
  const bool arrived = outside_next_zone_by(s) < -0.15F * s.snapshot.zone.to.radius ||
                       within(s.here(), mind.journey.place, s.rules.player.speed);
  if (leader_of(s) || arrived || s.now() > mind.journey.until || is_stalled(s)) {
    s.plan.action = {Verb::ride};
    mind.next_drive = s.after(leader_of(s) ? 1 : 15);
  } else if (is_waiting_for_team(s)) {
    mind.milestone.until = s.after(1.8F);
  } else {
    s.plan.goal = mind.journey.place;
  }
  return true;
}

}  // namespace parlor::royale::tactics
