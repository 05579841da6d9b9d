#include "dungeon/sim/pack.hpp"

#include "dungeon/sim/damage.hpp"

namespace parlor::dungeon {

namespace {

bool fits(const World& world, ItemId item, std::size_t place) {
  return item == ItemId::none || slot::in_pack(place) || world.content()[item].kind == slot::kind(place);
}

std::optional<std::size_t> empty_slot(const Hero& hero, ItemKind kind) {
  for (std::size_t place = 0; place < slot::count; ++place) {
    if (slot::kind(place) == kind && hero.slots[place] == ItemId::none) return place;
  }
  return std::nullopt;
}

std::optional<std::size_t> empty_in_pack(const Hero& hero) { return empty_slot(hero, slot::kind(0)); }

std::size_t first_slot(ItemKind kind) {
  std::size_t place = 0;
  while (slot::kind(place) != kind) ++place;
  return place;
}

void consume(World& world, std::size_t place) {
  Hero& hero = world.hero;
  const Traits& traits = world.content()[hero.slots[place]].traits;
  const int full_mana = world.content().hero.full_mana;
  const bool heals = traits[Trait::heal] > 0 && hero.health < world.full_health();
  const bool restores = traits[Trait::mana] > 0 && hero.mana < full_mana;
  if (!heals && !restores) return world.tell(EventKind::Unneeded);
  world.tell(EventKind::Ate, std::to_underlying(std::exchange(hero.slots[place], ItemId::none)));
  heal_hero(world, traits[Trait::heal]);
  hero.mana = std::min(full_mana, hero.mana + traits[Trait::mana]);
}

void take(World& world, const Prop& prop) {
  if (!add_to_pack(world, prop.item)) return world.tell(EventKind::PackFull);
  world.events.push_back({EventKind::Took, prop.cell, world.hero.cell, 0, std::to_underlying(prop.item)});
  world.remove_prop(prop);
}

void open_chest(World& world, const Prop& chest) {
  const TilePos cell = chest.cell;
  const ItemId weapon = chest.item;
  world.remove_prop(chest);
  world.add_prop({PropKind::open_chest, cell});
  world.add_prop({PropKind::item, cell, weapon});
  ++world.progress.chests;
  world.events.push_back({EventKind::Opened, cell, cell});
  take(world, world.props.back());
}

void descend(World& world) {
  if (world.foes_left() > 0) return world.tell(EventKind::Sealed);
  Progress& progress = world.progress;
  ++progress.floor;
  world.enter(generate(world.content(), progress.plan, progress.floor).level);
  world.tell(EventKind::Descended, -1, progress.floor);
}

}  // namespace

std::optional<std::size_t> room_for(const World& world, ItemId item) {
  const auto own = empty_slot(world.hero, world.content()[item].kind);
  return own ? own : empty_in_pack(world.hero);
}

bool add_to_pack(World& world, ItemId item) {
  const auto place = room_for(world, item);
  if (place) world.hero.slots[*place] = item;
  return place.has_value();
}

void move_item(World& world, std::size_t from, std::size_t to) {
  auto& slots = world.hero.slots;
  if (from == to || slots[from] == ItemId::none) return;
  if (!fits(world, slots[from], to) || !fits(world, slots[to], from)) return world.tell(EventKind::WrongSlot);
  std::swap(slots[from], slots[to]);
  if (!slot::in_pack(to)) world.tell(EventKind::Equipped, std::to_underlying(slots[to]));
}

void use_item(World& world, std::size_t place) {
  const ItemId item = world.hero.slots[place];
  if (item == ItemId::none) return;
  const ItemKind kind = world.content()[item].kind;
  if (kind == ItemKind::consumable) return consume(world, place);
  if (slot::in_pack(place))
    return move_item(world, place, empty_slot(world.hero, kind).value_or(first_slot(kind)));
  const auto spare = empty_in_pack(world.hero);
  spare ? move_item(world, place, *spare) : world.tell(EventKind::PackFull);
}

void drop_item(World& world, std::size_t place) {
  const ItemId item = std::exchange(world.hero.slots[place], ItemId::none);
  if (item == ItemId::none) return;
  world.add_prop({.kind = PropKind::item, .cell = world.hero.cell, .item = item, .discarded = true});
  world.tell(EventKind::Dropped, std::to_underlying(item));
}

const Prop* prospect(const World& world) {
  const TilePos here = world.hero.cell;
  const TilePos front = here + ahead(world.hero.facing);
  const Prop* best = nullptr;
  int best_claim = 0;
  for (const Prop& prop : world.props) {
    if (prop.cell != here && prop.cell != front) continue;
    // What the hero threw away comes last, so that it never stands in the way of anything else.
    int claim = 0;
    if (prop.kind == PropKind::chest) claim = 5;
    if (prop.kind == PropKind::stairs) claim = 2;
    if (prop.kind == PropKind::item) {
      const bool wanted = !prop.discarded && room_for(world, prop.item);
      claim = !wanted ? 1 : 3 + static_cast<int>(prop.cell == here);
    }
    if (claim > best_claim) std::tie(best, best_claim) = std::pair(&prop, claim);
  }
  return best;
}

void interact(World& world) {
  const Prop* prop = prospect(world);
  if (prop == nullptr) return;
  if (prop->kind == PropKind::chest) return open_chest(world, *prop);
  prop->kind == PropKind::item ? take(world, *prop) : descend(world);
}

}  // namespace parlor::dungeon
