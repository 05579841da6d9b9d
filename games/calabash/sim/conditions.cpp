// Status effects: applying, ticking and expiring them.

#include "calabash/sim/damage.hpp"
#include "calabash/sim/step.hpp"

namespace parlor::calabash {

namespace {

constexpr std::array draining{Status::poisoned, Status::burning, Status::captured};

void find_room(World& world, UnitId id) {
  const FreeCells free_cells(world, id);
  Stride& stride = world[id].stride;
  if (free_cells.free(stride.to)) return;
  stride =
      stride.diverted(free_cells.free_cell_nearest(world.position(id)), world.tick, world.rules->shove_time);
}

/// Damage over time ends on a hidden unit, since its foes would earn experience from it. It stops shooting
/// too.
void hide(World& world, UnitId id) {
  for (const Status status : draining) world[id][status] = {};
  if (Pilot* pilot = world.pilot_of(id)) pilot->selection.target.reset();
}

}  // namespace

void apply_status(World& world, UnitId id, Status status, Condition condition) {
  Unit& unit = world[id];
  if (status == Status::hidden) {
    if (unit.has(Status::exposed) || unit.has(Status::captured)) return;
    hide(world, id);
  }
  if (status == Status::exposed) reveal(world, id);
  unit[status] = {std::max(unit[status].until, condition.until),
                  std::max(unit[status].power, condition.power), condition.by};
}

void unhide(World& world, UnitId id, Status status) {
  if (!world[id].has(status)) return;
  world[id][status] = {};
  find_room(world, id);
}

void reveal(World& world, UnitId id) {
  world.revealed_until[index(id)] = world.tick + world.rules->terrain.revealed;
  for (const Status status : {Status::hidden, Status::concealed}) unhide(world, id, status);
}

void run_conditions(World& world) {
  for (const UnitId id : world.turn_order()) {
    Unit& unit = world[id];
    for (const Status status : draining) {
      const Condition condition = unit[status];
      const bool due = condition.power > 0 && (condition.until - world.tick) % ticks_per_second == 0;
      if (due && !unit.has(Status::invulnerable)) drain(world, id, condition.power, condition.by);
    }
    if (unit[Status::hidden].until <= world.tick) unhide(world, id, Status::hidden);
    for (Condition& condition : unit.conditions) {
      if (condition.until <= world.tick) condition = {};
    }
  }
}

void expose_the_outnumbered(World& world) {
  constexpr Ticks interval = ticks_per_second / 2;
  const CloseQuarters& rules = world.rules->close_quarters;
  if (rules.exposure == 0 || world.tick % interval != 0) return;
  for (const UnitId id : all_units) {
    const auto is_near = [&](UnitId one) {
      return one != id && world[one].tangible() &&
             within(world.position(one), world.position(id), rules.radius);
    };
    const auto excess =
        std::ranges::count_if(foes_of(id), is_near) - std::ranges::count_if(squad_of(side_of(id)), is_near);
    const bool is_boss = !(*world.rules)[id].phases.empty();
    if (excess >= 2 && world[id].tangible() && !is_boss)
      apply_status(world, id, Status::exposed, {world.tick + 3 * interval, rules.exposure, id});
  }
}

void make_way(World& world) {
  for (const UnitId id : all_units) {
    if (world[id].is_unseen()) find_room(world, id);
  }
}

}  // namespace parlor::calabash
