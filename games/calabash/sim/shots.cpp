#include "calabash/sim/damage.hpp"
#include "calabash/sim/step.hpp"
#include "core/geometry.hpp"

namespace parlor::calabash {

namespace {

void reload(World& world, UnitId id) {
  Ticks time = world[id].paced((*world.rules)[id].reload);
  if (const Pilot* pilot = world.pilot_of(id)) {
    Ticks& quick_at = world.pilot_states[index(pilot->id)].quick_reload_at;
    if (world.tick >= quick_at) {
      time = ceil_to_int(static_cast<float>(time) * world.rules->steered_reload);
      quick_at = world.tick + time;
    }
  }
  world[id].readiness.shot_at = world.tick + time;
}

void fire(World& world, UnitId id, UnitId target) {
  const Fighter& fighter = (*world.rules)[id];
  const Unit& unit = world[id];
  reveal(world, id);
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

/// Flies it for one tick. True if it has met something.
bool fly(World& world, const Shot& shot) {
  const Rules& rules = *world.rules;
  const Ray path{shot.at(static_cast<float>(world.tick), rules.shot_speed), shot.heading.direction()};
  const auto obstacle = world.terrain.first_along(path, rules.shot_speed, is_solid);
  std::optional<UnitId> first;
  float reach = obstacle ? obstacle->distance : rules.shot_speed;
  for (const UnitId id : foes_of(shot.owner)) {
    if (!world[id].tangible() || world[id].has(Status::dodging)) continue;
    const auto touch = first_touch(path, Circle{world.position(id), rules.hit_radius});
    if (!touch || *touch >= reach) continue;
    reach = *touch;
    first = id;
  }
  if (first) {
    const bool is_point_blank = distance(shot.origin, path.at(reach)) < rules.close_quarters.point_blank;
    hit(world, *first, is_point_blank ? shot.attack / 2 : shot.attack, {shot.owner});
  } else if (obstacle) {
    damage_crate(world, obstacle->cell, shot.owner, /*outright=*/false);
  }
  return first || obstacle;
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
    if (fly(world, shot)) shot.spent = world.tick;
  }
  std::erase_if(world.shots, [&](const Shot& shot) { return shot.spent <= world.tick + 1; });
}

}  // namespace parlor::calabash
