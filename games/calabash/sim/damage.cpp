#include "calabash/sim/damage.hpp"

#include "calabash/sim/step.hpp"

namespace parlor::calabash {

namespace {

void earn(World& world, UnitId id, int points) {
  const std::vector<int>& levels = world.rules->levels;
  Unit& unit = world[id];
  // A boss's level is its phase.
  if (levels.empty() || !unit.standing() || !(*world.rules)[id].phases.empty()) return;
  int& experience = unit.readiness.experience;
  experience = std::min(experience + points, levels.back());
  const int level = 1 + static_cast<int>(std::ranges::upper_bound(levels, experience) - levels.begin());
  while (unit.level < level) {
    world.events.push_back({.kind = EventKind::levelled, .unit = id, .by = id, .amount = ++unit.level});
  }
}

void fall(World& world, UnitId victim, Source source) {
  world[victim].presence = Presence::fallen;
  world[victim].conditions = {};
  world.events.push_back({.kind = EventKind::fell, .unit = victim, .by = source.by, .slot = source.slot});
  note_fall(world, victim);
}

/// Null unless a person steers the unit, or is alone on its side.
Score* score_of_person(World& world, UnitId id) {
  const auto is_there = [&](const Pilot& one) { return one.is_person() && one.side == side_of(id); };
  const Pilot* pilot = std::ranges::count_if(world.pilots, is_there) == 1
                           ? &*std::ranges::find_if(world.pilots, is_there)
                           : world.pilot_of(id);
  return pilot != nullptr ? &world.pilot_states[index(pilot->id)].score : nullptr;
}

void take_health(World& world, EventKind kind, UnitId victim, int amount, Source source) {
  Unit& unit = world[victim];
  // Nothing counts after the last fall, so there is never a draw.
  if (!unit.standing() || world.round.winner) return;
  const int taken = std::min(amount, unit.health);
  unit.health -= taken;
  world.events.push_back({kind, victim, source.by, source.slot, taken});
  if (unit.health == 0) fall(world, victim, source);
  if (source.by == victim) return;

  for (Score* score : {&world.scores[index(source.by)], score_of_person(world, source.by)}) {
    if (score == nullptr) continue;
    score->damage += taken;
    score->kills += unit.standing() ? 0 : 1;
  }
  earn(world, source.by, taken + (unit.standing() ? 0 : world.rules->fall_bonus));
}

}  // namespace

void hit(World& world, UnitId victim, int attack, Source source) {
  const Unit& unit = world[victim];
  if (unit.has(Status::invulnerable)) {
    world.events.push_back({EventKind::blocked, victim, source.by, source.slot});
    return;
  }
  const int defence =
      (*world.rules)[victim].defence + unit[Status::warded].power - unit[Status::exposed].power;
  take_health(world, EventKind::hit, victim, std::max(1, attack - std::max(0, defence)), source);
}

void drain(World& world, UnitId victim, int amount, UnitId by) {
  take_health(world, EventKind::drained, victim, amount, {by});
}

void heal(World& world, UnitId patient, int amount, Source source) {
  const int restored = std::min(amount, (*world.rules)[patient].health - world[patient].health);
  if (restored == 0) return;
  world[patient].health += restored;
  world.events.push_back({EventKind::healed, patient, source.by, source.slot, restored});
  earn(world, source.by, restored);
}

}  // namespace parlor::calabash
