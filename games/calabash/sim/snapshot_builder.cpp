#include "calabash/sim/snapshot_builder.hpp"

namespace parlor::calabash {

namespace {

bool is_known(const World& world, std::optional<Side> side, UnitId id) {
  return side == side_of(id) || (world.begun() && !world[id].is_unseen());
}

}  // namespace

Snapshot build_snapshot(const World& world, std::optional<Side> side) {
  Snapshot snapshot{static_cast<const Scene&>(world), side};
  for (const Side camp : both_sides) {
    if (camp == side) continue;
    snapshot[camp].order = {};
    for (const UnitId id : squad_of(camp)) {
      snapshot[id].readiness = {};
      if (!is_known(world, side, id)) snapshot[id] = {};
    }
  }
  // Among many, everybody sees who steers what. In a duel that is a secret.
  const bool shows_people = world.begun() && !world.rules->scenario.is_duel();
  for (Pilot& pilot : snapshot.pilots) {
    if (pilot.side != side)
      pilot.selection = {shows_people && pilot.is_person() ? pilot.selection.steered : std::nullopt};
  }
  return snapshot;
}

bool can_see_event(const World& world, std::optional<Side> side, const Event& event) {
  // A skill is cast in plain sight, even the one that hides its caster, and lands where everybody was warned.
  const bool in_the_open =
      event.kind == EventKind::cast || event.kind == EventKind::struck || event.kind == EventKind::broke;
  return in_the_open || is_known(world, side, event.unit);
}

}  // namespace parlor::calabash
