#include "dungeon/sim/snapshot.hpp"

#include "dungeon/sim/damage.hpp"
#include "dungeon/sim/pack.hpp"
#include "dungeon/sim/turn.hpp"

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

Prop as_seen(Prop prop) {
  if (prop.kind != PropKind::item) prop.item = ItemId::none;
  return prop;
}

}  // namespace

Snapshot::Snapshot(const World& world) : world_(&world) {
  for (const Mob& mob : world.mobs) {
    if (world.is_visible(mob.cell)) mobs.push_back(&mob);
    if (mob.mood == Mood::attacking) add_threats(world, mob, threats);
  }
  std::ranges::sort(mobs, {}, [&](const Mob* mob) {
    return std::pair(steps_between(mob->cell, world.hero.cell), mob->id);
  });
  for (const Prop& prop : world.props) {
    if (is_seen(prop.cell)) props.push_back(as_seen(prop));
  }
}

bool Snapshot::has_prop(TilePos cell, PropKind kind) const {
  return is_seen(cell) && world_->prop_at(cell, kind) != nullptr;
}

bool Snapshot::has_clear_line_to(TilePos cell) const {
  return world_->is_visible(cell) && clear_line(world_->open, hero().cell, cell);
}

const Mob* Snapshot::mob_at(TilePos cell) const {
  return world_->is_visible(cell) ? world_->mob_at(cell) : nullptr;
}

const Mob* Snapshot::enemy() const {
  const auto found = std::ranges::find_if(mobs, &Mob::hostile);
  return found == mobs.end() ? nullptr : *found;
}

int Snapshot::threat_at(TilePos cell) const {
  const auto found = std::ranges::find(threats, cell, &Blow::cell);
  return found == threats.end() ? 0 : found->damage;
}

bool Snapshot::has_room_for(ItemId item) const { return room_for(*world_, item).has_value(); }

std::optional<Prop> Snapshot::prospect() const {
  const Prop* prop = dungeon::prospect(*world_);
  return prop != nullptr ? std::optional(as_seen(*prop)) : std::nullopt;
}

Pattern Snapshot::weapon_pattern(ItemId weapon) const { return dungeon::weapon_pattern(*world_, weapon); }

std::vector<Blow> Snapshot::weapon_reach(Facing facing) const {
  return only_visible(dungeon::weapon_reach(*world_, facing));
}

std::vector<Blow> Snapshot::spell_reach(const Item& spell, TilePos target) const {
  return only_visible(dungeon::spell_reach(*world_, spell, target));
}

std::vector<Blow> Snapshot::only_visible(std::vector<Blow> blows) const {
  std::erase_if(blows, [&](const Blow& blow) { return !world_->is_visible(blow.cell); });
  return blows;
}

std::optional<Event> build_snapshot(const World& world, Event event) {
  if (!world.is_visible(event.at)) return std::nullopt;
  if (!world.seen.has(event.from)) event.from = event.at;
  return event;
}

}  // namespace parlor::dungeon
