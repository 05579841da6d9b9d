// How a round is won.

#include "calabash/sim/damage.hpp"
#include "calabash/sim/step.hpp"

namespace parlor::calabash {

namespace {

/// A unit that returns cannot be hurt for this long.
constexpr Ticks shelter_time = 3 * ticks_per_second / 2;
/// If the sides are level when the time is up, they play on for at most this long.
constexpr Ticks extra_time = 30 * ticks_per_second;

Vec2 home_of(Side side) { return centre_of(on_field({1, field.height() / 2}, side)); }

void win_round(World& world, Side side) {
  if (world.round.winner) return;
  world.round.winner = side;
  world.round.ended = world.tick;
  if (2 * ++world[side].rounds_won > world.rules->scenario.best_of) world.winner = side;
}

/// The side with the higher figure, if they differ.
std::optional<Side> ahead_by(const auto& figure) {
  const auto difference = figure(Side::calabash) - figure(Side::monsters);
  if (difference == 0) return std::nullopt;
  return difference > 0 ? Side::calabash : Side::monsters;
}

void tire(World& world) {
  const Rules& rules = *world.rules;
  const Ticks overtime = world.fought() - rules.fatigue_after;
  if (overtime <= 0 || overtime % ticks_per_second != 0) return;
  const float share = in_seconds(overtime) * rules.fatigue / 100;
  for (const UnitId id : world.turn_order()) {
    drain(world, id, ceil_to_int(share * static_cast<float>(rules[id].health)), id);
  }
}

/// Once his cage is open, the captive walks toward the home of whichever side holds him.
void lead_captive(World& world, Side holder) {
  Objective& captive = world.objective;
  if (captive.lock > 0) {
    --captive.lock;
    return;
  }
  ++world[holder].held;
  const Ticks lead = world[Side::monsters].held - world[Side::calabash].held;
  captive.at.x =
      snapped(field_middle.x + static_cast<float>(lead) / static_cast<float>(world.rules->goal().pace));
  if (std::abs(captive.at.x - field_middle.x) >= field_middle.x - home_of(Side::calabash).x)
    win_round(world, holder);
}

void call_time(World& world) {
  const Ticks overtime = world.fought() - world.rules->fatigue_after;
  if (overtime < 0) return;
  if (const auto leader = ahead_by([&](Side side) { return world[side].held; }))
    return win_round(world, *leader);
  const auto damage = [&](Side side) {
    int total = 0;
    for (const UnitId id : squad_of(side)) total += world.scores[index(id)].damage;
    return total;
  };
  if (overtime >= extra_time) win_round(world, ahead_by(damage).value_or(Side::monsters));
}

}  // namespace

void bring_in(World& world, UnitId id, Vec2 point) {
  Unit& unit = world[id];
  unit.stride = Stride::standing_in(FreeCells(world, id).free_cell_nearest(point));
  unit.presence = Presence::standing;
  unit.health = (*world.rules)[id].health;
  unit.level = std::max(unit.level, 1);
  unit.returns_at = 0;
  apply_status(world, id, Status::invulnerable, {world.tick + shelter_time, 0, id});
  world.events.push_back({.kind = EventKind::returned, .unit = id, .by = id});
}

void note_fall(World& world, UnitId id) {
  const Rules& rules = *world.rules;
  const Side side = side_of(id);
  if (rules.scenario.goal != Goal::rout) {
    world[id].returns_at = world.tick + rules.goal().returns[index(side)];
    return;
  }
  // Minions do not fight on without a boss.
  const auto counts = [&](UnitId one) {
    return world[one].standing() && (rules[id].phases.empty() || !rules[one].phases.empty());
  };
  if (std::ranges::none_of(squad_of(side), counts)) win_round(world, other(side));
}

void run_goal(World& world) {
  const Rules& rules = *world.rules;
  if (rules.scenario.goal == Goal::rout) return tire(world);
  for (const UnitId id : world.turn_order()) {
    if (world[id].presence == Presence::fallen && world.tick >= world[id].returns_at)
      bring_in(world, id, home_of(side_of(id)));
  }
  const auto holder = world.objective.holder = ahead_by([&](Side side) {
    return std::ranges::count_if(squad_of(side), [&](UnitId id) {
      return world[id].tangible() && within(world.position(id), world.objective.at, rules.goal().radius);
    });
  });
  if (holder && rules.scenario.goal == Goal::rescue) {
    lead_captive(world, *holder);
  } else if (holder && ++world[*holder].held >= rules.goal().hold) {
    win_round(world, *holder);
  }
  call_time(world);
}

}  // namespace parlor::calabash
