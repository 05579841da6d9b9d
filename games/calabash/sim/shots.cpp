#include "calabash/sim/damage.hpp"
#include "calabash/sim/step.hpp"
#include "core/geometry.hpp"

namespace parlor::calabash {

namespace {

void reload(World& world, UnitId id) {
  const Side side = side_of(id);
  Ticks time = world[id].paced((*world.rules)[id].reload);
  Ticks& quick_at = world.quick_reload_at[index(side)];
  if (world[side].selection.steered == id && world.tick >= quick_at) {
    time = ceil_to_int(static_cast<float>(time) * world.rules->steered_reload);
    quick_at = world.tick + time;
  }
  world[id].readiness.shot_at = world.tick + time;
}

void fire(World& world, UnitId id, UnitId target) {
  const Fighter& fighter = (*world.rules)[id];
  const Unit& unit = world[id];
  unhide(world, id);
  const Vec2 origin = snapped(world.position(id));
  world.shots.push_back(
      {.owner = id,
       .origin = origin,
       .heading = Angle::of(centre_of(world[target].cell()) - origin),
       .fired = world.tick,
       .spent = world.tick + ceil_to_int(unit.reach(fighter.range) / world.rules->shot_speed),
       .attack = fighter.attack + unit[Status::giant].power + unit[Status::strong].power});
  world.events.push_back({.kind = EventKind::shot, .unit = target, .by = id});
  reload(world, id);
}

std::optional<UnitId> first_in_the_way(const World& world, const Shot& shot) {
  const Rules& rules = *world.rules;
  const Ray path{shot.at(static_cast<float>(world.tick), rules.shot_speed), shot.heading.direction()};
  std::optional<UnitId> first;
  float reach = rules.shot_speed;
  for (const UnitId id : foes_of(shot.owner)) {
    if (!world[id].tangible()) continue;
    const auto touch = first_touch(path, Circle{world.position(id), rules.hit_radius});
    if (!touch || *touch >= reach) continue;
    reach = *touch;
    first = id;
  }
  return first;
}

}  // namespace

void fire_shots(World& world, const Orders& orders) {
  for (const UnitId id : world.turn_order()) {
    const Order& order = orders[index(id)];
    const bool able = world[id].can_act() && world.tick >= world[id].readiness.shot_at;
    if (able && order.shoots && order.target && world[*order.target].tangible()) {
      fire(world, id, *order.target);
    }
  }
}

void fly_shots(World& world) {
  for (Shot& shot : world.shots) {
    const auto victim = first_in_the_way(world, shot);
    if (!victim) continue;
    hit(world, *victim, shot.attack, {shot.owner});
    shot.spent = world.tick;
  }
  std::erase_if(world.shots, [&](const Shot& shot) { return shot.spent <= world.tick + 1; });
}

}  // namespace parlor::calabash
