#include "calabash/sim/step.hpp"

#include "calabash/sim/damage.hpp"

namespace parlor::calabash {

namespace {

void walk(World& world, const Orders& orders) {
  for (const UnitId id : world.turn_order()) {
    Unit& unit = world[id];
    const Heading heading = orders[index(id)].heading;
    if (heading == Heading{} || !unit.can_act() || world.tick < unit.stride.ends) continue;
    const Ticks step_time = unit.paced((*world.rules)[id].step);
    unit.stride =
        take_step(unit.cell(), heading, world.tick, step_time, FreeCells(world, id)).value_or(unit.stride);
  }
}

void tire(World& world) {
  const Rules& rules = *world.rules;
  const Ticks overtime = world.tick - rules.countdown - rules.fatigue_after;
  if (overtime <= 0 || overtime % ticks_per_second != 0) return;
  const float share = in_seconds(overtime) * rules.fatigue / 100;
  for (const UnitId id : world.turn_order()) {
    drain(world, id, ceil_to_int(share * static_cast<float>(rules[id].health)), id);
  }
}

/// Control passes to the nearest friend, and a target that is gone is forgotten.
void pass_control(World& world) {
  for (const Side side : both_sides) {
    auto& [steered, target, times_overruled] = world[side].selection;
    if (target && !world[*target].in_sight()) target.reset();
    if (!steered || world[*steered].standing()) continue;
    steered = world.nearest(squad_of(side), world.position(*steered));
    for (const UnitId id : squad_of(side)) {
      if (!steered && world[id].standing()) steered = id;
    }
  }
}

void clear_the_field(World& world) {
  world.shots.clear();
  world.blows.clear();
  for (const UnitId id : all_units) {
    unhide(world, id);
    world[id].conditions = {};
    world[id].stride = Stride::standing_in(world[id].cell());
  }
}

}  // namespace

void step(World& world, const Orders& orders) {
  world.events.clear();
  if (!world.counting_down()) {
    walk(world, orders);
    fire_shots(world, orders);
    cast_skills(world, orders);
    run_conditions(world);
    land_blows(world);
    fly_shots(world);
    tire(world);
    make_way(world);
    pass_control(world);
  }
  if (world.winner) clear_the_field(world);
  ++world.tick;
}

}  // namespace parlor::calabash
