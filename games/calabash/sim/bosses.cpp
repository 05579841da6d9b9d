// A boss's level is its phase, so each phase strengthens its skills, and the second unlocks another.

#include "calabash/sim/step.hpp"

namespace parlor::calabash {

namespace {

constexpr Ticks change_time = 2 * ticks_per_second;
constexpr Ticks haste_time = 600 * ticks_per_second;

void enter_phase(World& world, UnitId id, const BossPhase& phase) {
  Unit& boss = world[id];
  reveal(world, id);
  boss.conditions = {};
  boss.readiness.skill_at.fill(world.tick);
  world.events.push_back({.kind = EventKind::enraged, .unit = id, .by = id, .amount = ++boss.level});
  apply_status(world, id, Status::invulnerable, {world.tick + change_time, 0, id});
  if (phase.haste > 0) apply_status(world, id, Status::hasted, {world.tick + haste_time, phase.haste, id});
  for (const UnitId minion : phase.summons) {
    if (!world[minion].standing()) bring_in(world, minion, world.position(id));
  }
}

}  // namespace

void run_bosses(World& world) {
  for (const UnitId id : squad_of(Side::monsters)) {
    const Fighter& fighter = (*world.rules)[id];
    const Unit& unit = world[id];
    if (!unit.standing() || unit.level > std::ssize(fighter.phases)) continue;
    const BossPhase& next = fighter.phases[unit.level - 1];
    if (static_cast<float>(unit.health) < next.below * static_cast<float>(fighter.health))
      enter_phase(world, id, next);
  }
}

}  // namespace parlor::calabash
