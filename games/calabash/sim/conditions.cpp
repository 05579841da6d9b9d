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
  Camp::Selection& selection = world[side_of(id)].selection;
  if (selection.steered == id) selection.target.reset();
}

}  // namespace

void apply_status(World& world, UnitId id, Status status, Condition condition) {
  Unit& unit = world[id];
  if (status == Status::hidden) {
    if (unit.has(Status::exposed) || unit.has(Status::captured)) return;
    hide(world, id);
  }
  if (status == Status::exposed) unhide(world, id);
  unit[status] = {std::max(unit[status].until, condition.until),
                  std::max(unit[status].power, condition.power), condition.by};
}

void unhide(World& world, UnitId id) {
  if (!world[id].has(Status::hidden)) return;
  world[id][Status::hidden] = {};
  find_room(world, id);
}

void run_conditions(World& world) {
  for (const UnitId id : world.turn_order()) {
    Unit& unit = world[id];
    for (const Status status : draining) {
      const Condition condition = unit[status];
      const bool due = condition.power > 0 && (condition.until - world.tick) % ticks_per_second == 0;
      if (due && !unit.has(Status::invulnerable)) drain(world, id, condition.power, condition.by);
    }
    if (unit[Status::hidden].until <= world.tick) unhide(world, id);
    for (Condition& condition : unit.conditions) {
      if (condition.until <= world.tick) condition = {};
    }
  }
}

void make_way(World& world) {
  for (const UnitId id : all_units) {
    if (world[id].has(Status::hidden)) find_room(world, id);
  }
}

}  // namespace parlor::calabash
