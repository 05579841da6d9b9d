#include "dungeon/sim/snapshot.hpp"

#include "dungeon/sim/interaction.hpp"
#include "dungeon/sim/pack.hpp"

namespace parlor::dungeon {

Snapshot::Snapshot(const World& world, std::size_t hero_number)
    : number(hero_number), heroes(world.heroes), world_(&world), worn_(worn(world.content(), real_hero())) {
  for (Hero& one : heroes) {
    for (Stack& stack : one.slots) {
      stack.id = world.shown(stack.id);
      if (stack.brand_hidden) stack.brand = ItemId::none;
    }
  }
  const auto all_threats = visible_threats(world);
  threats = threats_to(world, real_hero(), all_threats);
  states = turn_states(world, all_threats);
  for (const Prop& prop : world.props) {
    if (!is_seen(prop.cell) || (prop.kind == PropKind::trap && prop.hidden)) continue;
    props.push_back(as_seen(prop));
    if (prop.kind == PropKind::trap) known_traps_.push_back(prop.cell);
  }
  for (const Mob& mob : world.mobs) {
    if (!is_seen(mob.cell)) continue;
    if (!world.is_lurking(mob)) {
      if (world.is_visible(mob.cell)) mobs.push_back(&mob);
    } else if (world.species(mob).mimics) {
      props.push_back({PropKind::chest, mob.cell});
    }
  }
  std::ranges::sort(
      mobs, {}, [&](const Mob* mob) { return std::pair(steps_between(mob->cell, hero().cell), mob->id); });
}

/// A shop names what it sells. A barrel that is a hazard looks like one.
Prop Snapshot::as_seen(Prop prop) const {
  const bool is_barrel = prop.kind == PropKind::decoration && prop.item != ItemId::none &&
                         content()[prop.item].kind == ItemKind::hazard;
  if (prop.kind == PropKind::chest || (prop.kind == PropKind::decoration && !is_barrel))
    return {prop.kind, prop.cell, ItemId::none, prop.picture};
  if (prop.kind != PropKind::ware && world_->shown(prop.item) != prop.item) {
    prop.item = world_->shown(prop.item);
    prop.picture = PictureId::none;
  }
  if (prop.hidden) prop.brand = ItemId::none;
  prop.target = {};
  return prop;
}

bool Snapshot::is_passable(TilePos cell) const {
  if (!is_known_floor(cell)) return false;
  const Ground known = world_->remembered[cell];
  if (known == Ground::chasm) return floats(content(), hero());
  return known != Ground::gate && (known != Ground::locked_door || world_->progress.keys > 0);
}

bool Snapshot::is_risky(TilePos cell) const {
  if (!content().is_modern()) return false;
  const Terrain& terrain = world_->terrain;
  if (ground(cell) == Ground::chasm) return true;
  if (world_->is_visible(cell) && (terrain.fire[cell] > 0 || terrain.gas[cell] > 0)) return true;
  if (world_->is_trapped(cell) && std::ranges::count(known_traps_, cell) > 0) return true;
  return (ground(cell) == Ground::ice || ground(cell) == Ground::web) && !worn_.has(Trait::grip) &&
         !worn_.has(Trait::floats);
}

bool Snapshot::is_free(TilePos cell) const {
  if (!world_->is_visible(cell) || ground(cell) == Ground::chasm) return false;
  const Mob* mob = world_->mob_at(cell);
  return mob != nullptr && world_->is_lurking(*mob) ? !world_->species(*mob).mimics : world_->is_free(cell);
}

bool Snapshot::has_prop(TilePos cell, PropKind kind) const {
  return std::ranges::any_of(props, [&](const Prop& prop) { return prop.cell == cell && prop.kind == kind; });
}

bool Snapshot::has_clear_line_to(TilePos cell) const {
  return world_->is_visible(cell) && clear_line(world_->clear, hero().cell, cell);
}

const Mob* Snapshot::mob_at(TilePos cell) const {
  const Mob* mob = world_->is_visible(cell) ? world_->mob_at(cell) : nullptr;
  return mob != nullptr && !world_->is_lurking(*mob) ? mob : nullptr;
}

const Mob* Snapshot::enemy() const {
  const auto is_own = [&](const Mob* mob) {
    return mob->hostile &&
           (heroes.size() == 1 ||
            (within(hero().cell, mob->cell, sight_of(content(), hero())) && has_clear_line_to(mob->cell)));
  };
  const auto found = std::ranges::find_if(mobs, is_own);
  return found == mobs.end() ? nullptr : *found;
}

int Snapshot::threat_at(TilePos cell) const {
  const auto found = std::ranges::find(threats, cell, &Blow::cell);
  return found == threats.end() ? 0 : found->damage;
}

TilePos Snapshot::end_of_step(Facing facing) const {
  TilePos cell = hero().cell + ahead(facing);
  if (hero().braced || floats(content(), hero()) || worn_.has(Trait::grip)) return cell;
  while (ground(cell) == Ground::ice && is_free(cell + ahead(facing))) cell = cell + ahead(facing);
  return cell;
}

bool Snapshot::has_room_for(const Prop& prop) const {
  return room_for(content(), hero(), stack_in(content(), prop)).has_value();
}

int Snapshot::price_of(const Prop& prop) const { return dungeon::price_of(*world_, real_hero(), prop); }

std::optional<Prop> Snapshot::prospect() const {
  const Prop* prop = dungeon::prospect(*world_, real_hero());
  return prop != nullptr ? std::optional(as_seen(*prop)) : std::nullopt;
}

Pattern Snapshot::weapon_pattern(ItemId weapon) const {
  return dungeon::weapon_pattern(content(), hero(), weapon);
}

std::vector<Blow> Snapshot::weapon_reach(Facing facing) const {
  return only_visible(dungeon::weapon_reach(*world_, real_hero(), facing));
}

std::vector<Blow> Snapshot::spell_reach(const Item& spell, TilePos target) const {
  return only_visible(dungeon::spell_reach(*world_, real_hero(), spell, target));
}

int Snapshot::damage_to_mob(const Mob& mob, int damage, Means means) const {
  return dungeon::damage_to_mob(*world_, real_hero(), worn_, mob, damage, means);
}

std::vector<Blow> Snapshot::only_visible(std::vector<Blow> blows) const {
  std::erase_if(blows, [&](const Blow& blow) { return !world_->is_visible(blow.cell); });
  return blows;
}

std::optional<Event> seen_event(const World& world, Event event) {
  if (!world.is_visible(event.at)) {
    // A hero who slid, fell or went down the stairs is still told what they did.
    const bool is_own = event.hero >= 0 && event.from == event.at && event.kind != EventKind::Killed &&
                        event.kind != EventKind::Dealt;
    if (!is_own || !world.content().is_modern()) return std::nullopt;
    event.from = event.at = world.heroes[event.hero].cell;
  }
  if (!world.seen.has(event.from)) event.from = event.at;
  return event;
}

}  // namespace parlor::dungeon
