#include "calabash/rules/perceive.hpp"

namespace parlor::calabash {

namespace {

bool is_known(const World& world, std::optional<Side> side, UnitId id) {
  return side == side_of(id) || (world.begun() && !world[id].has(Status::hidden));
}

}  // namespace

Percept perceive(const World& world, std::optional<Side> side) {
  Percept percept{static_cast<const Scene&>(world), side};
  for (const Side camp : both_sides) {
    if (camp == side) continue;
    percept[camp].counsel = {};
    for (const UnitId id : squad_of(camp)) {
      percept[id].readiness = {};
      if (!is_known(world, side, id)) percept[id] = {};
    }
  }
  return percept;
}

bool witnesses(const World& world, std::optional<Side> side, const Event& event) {
  // A skill is cast in plain sight, even the one that hides its caster, and lands where everybody was warned.
  const bool in_the_open = event.kind == EventKind::cast || event.kind == EventKind::struck;
  return in_the_open || is_known(world, side, event.unit);
}

}  // namespace parlor::calabash
