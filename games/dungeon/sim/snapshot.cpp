#include "dungeon/sim/snapshot.hpp"

#include "dungeon/sim/damage.hpp"

namespace parlor::dungeon {

namespace {

void add_threats(const World& world, const Mob& mob, std::vector<Blow>& threats) {
  for (const Blow& blow : attack_reach(world, mob, world.species(mob).attacks[mob.attack], mob.facing)) {
    if (!world.is_visible(blow.cell)) continue;
    const auto known = std::ranges::find(threats, blow.cell, &Blow::cell);
    if (known == threats.end()) {
      threats.push_back(blow);
    } else {
      known->damage += blow.damage;
    }
  }
}

}  // namespace

const Mob* Snapshot::enemy() const {
  const auto found = std::ranges::find_if(mobs, &Mob::hostile);
  return found == mobs.end() ? nullptr : *found;
}

int Snapshot::threat_at(TilePos cell) const {
  const auto found = std::ranges::find(threats, cell, &Blow::cell);
  return found == threats.end() ? 0 : found->damage;
}

Snapshot build_snapshot(const World& world) {
  Snapshot snapshot;
  for (const Mob& mob : world.mobs) {
    if (world.is_visible(mob.cell)) snapshot.mobs.push_back(&mob);
    if (mob.mood == Mood::attacking) add_threats(world, mob, snapshot.threats);
  }
  std::ranges::sort(snapshot.mobs, {}, [&](const Mob* mob) {
    return std::pair(steps_between(mob->cell, world.hero.cell), mob->id);
  });
  for (const Prop& prop : world.props) {
    if (world.seen.has(prop.cell)) snapshot.props.push_back(&prop);
  }
  return snapshot;
}

std::optional<Event> build_snapshot(const World& world, Event event) {
  if (!world.is_visible(event.at)) return std::nullopt;
  if (!world.seen.has(event.from)) event.from = event.at;
  return event;
}

}  // namespace parlor::dungeon
