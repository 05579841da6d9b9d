#include "calabash/sim/step.hpp"

namespace parlor::calabash {

namespace {

constexpr Ticks between_rounds = 3 * ticks_per_second;

void dodge(World& world, const Orders& orders) {
  const DodgeRules& rules = world.rules->dodge;
  for (const UnitId id : world.turn_order()) {
    Unit& unit = world[id];
    const Heading heading = orders[index(id)].dodges;
    if (heading == Heading{} || rules.cells == 0 || !unit.can_act() || world.tick < unit.readiness.dodge_at)
      continue;
    const TilePos end = end_of_dodge(unit.cell(), heading, rules.cells, FreeCells(world, id));
    unit.stride = unit.stride.diverted(end, world.tick, rules.time);
    unit.readiness.dodge_at = world.tick + rules.cooldown;
    apply_status(world, id, Status::dodging, {world.tick + rules.time, 0, id});
    world.events.push_back({.kind = EventKind::dodged, .unit = id, .by = id});
  }
}

void walk(World& world, const Orders& orders) {
  for (const UnitId id : world.turn_order()) {
    Unit& unit = world[id];
    const Heading heading = orders[index(id)].heading;
    if (heading == Heading{} || !unit.can_act() || world.tick < unit.stride.ends) continue;
    const Ticks step_time = unit.paced((*world.rules)[id].step);
    unit.stride = take_step(unit.cell(), heading, world.tick, step_time, FreeCells(world, id),
                            world.rules->terrain.wading)
                      .value_or(unit.stride);
  }
}

/// The nearest to the one that they had, or else their side's first.
std::optional<UnitId> free_unit_for(const World& world, const Pilot& pilot) {
  std::vector<UnitId> free;
  std::ranges::copy_if(squad_of(pilot.side), std::back_inserter(free),
                       [&](UnitId id) { return world.is_free_for(pilot, id); });
  if (free.empty()) return std::nullopt;
  const UnitId usual = world.rules->steered_first[index(pilot.side)];
  const auto had = pilot.selection.steered;
  if (!had) return world.is_free_for(pilot, usual) ? usual : free.front();
  return world.nearest(free, world.position(*had)).value_or(free.front());
}

void clear_the_field(World& world) {
  world.shots.clear();
  world.blows.clear();
  for (const UnitId id : all_units) {
    reveal(world, id);
    world[id].conditions = {};
    if (world[id].presence != Presence::unknown) world[id].stride = Stride::standing_in(world[id].cell());
  }
}

}  // namespace

void pass_control(World& world) {
  for (Pilot& pilot : world.pilots) {
    auto& [steered, target, times_overruled] = pilot.selection;
    if (target && !world[*target].in_sight()) target.reset();
    if (!steered || !world.is_free_for(pilot, *steered)) steered = free_unit_for(world, pilot);
  }
}

void step(World& world, const Orders& orders) {
  world.events.clear();
  if (world.round.winner) {
    if (!world.winner && world.tick >= world.round.ended + between_rounds) world.begin_round();
  } else if (world.fought() >= 0) {
    dodge(world, orders);
    walk(world, orders);
    fire_shots(world, orders);
    cast_skills(world, orders);
    run_conditions(world);
    expose_the_outnumbered(world);
    land_blows(world);
    fly_shots(world);
    run_terrain(world);
    run_bosses(world);
    run_goal(world);
    conceal_in_brush(world);
    make_way(world);
  }
  pass_control(world);
  if (world.round.winner) clear_the_field(world);
  ++world.tick;
}

}  // namespace parlor::calabash
