#include "dungeon/sim/pack.hpp"

#include "dungeon/sim/damage.hpp"

namespace parlor::dungeon {

namespace {

bool fits(const World& world, const Stack& stack, std::size_t place) {
  return stack.is_empty() || slot::in_pack(place) ||
         slot::kind_for(world.content()[stack.id].kind) == slot::kind(place);
}

std::size_t first_slot(ItemKind kind) {
  std::size_t place = 0;
  while (slot::kind(place) != kind) ++place;
  return place;
}

/// An ability stays in its slot, and so does what is cursed, once it is worn. It tells the hero of a curse.
bool is_bound(World& world, const Hero& hero, std::size_t place) {
  const Stack& stack = hero.slots[place];
  const bool is_cursed =
      !slot::in_pack(place) && stack.brand != ItemId::none && world.content()[stack.brand].is_curse;
  if (is_cursed) world.tell(hero, EventKind::Bound, std::to_underlying(stack.id));
  return is_cursed || place == slot::ability;
}

void reveal_brand(World& world, Hero& hero, std::size_t place) {
  Stack& stack = hero.slots[place];
  if (slot::in_pack(place) || !std::exchange(stack.brand_hidden, false) || stack.brand == ItemId::none)
    return;
  world.tell(hero, world.content()[stack.brand].is_curse ? EventKind::Cursed : EventKind::Enchanted,
             std::to_underlying(stack.brand));
}

void consume(World& world, Hero& hero, std::size_t place) {
  const Traits& traits = world.content()[hero.slots[place].id].traits;
  const int full_mana = world.content().hero.full_mana;
  const bool heals = traits.has(Trait::heal) && hero.health < world.full_health(hero);
  const bool restores = traits.has(Trait::mana) && hero.mana < full_mana;
  if (!heals && !restores) return world.tell(hero, EventKind::Unneeded);
  world.tell(hero, EventKind::Ate, std::to_underlying(std::exchange(hero.slots[place], {}).id));
  heal_hero(world, hero, traits[Trait::heal]);
  hero.mana = std::min(full_mana, hero.mana + traits[Trait::mana]);
}

}  // namespace

Stack stack_in(const Content& content, const Prop& prop) {
  Stack stack = new_stack(content, prop.item);
  if (prop.amount > 0 || prop.discarded) stack.charges = prop.amount;
  stack.brand = prop.brand;
  stack.brand_hidden = prop.hidden;
  return stack;
}

void move_item(World& world, Hero& hero, std::size_t from, std::size_t to) {
  auto& slots = hero.slots;
  if (from == to || slots[from].is_empty() || is_bound(world, hero, from) || is_bound(world, hero, to))
    return;
  if (!fits(world, slots[from], to) || !fits(world, slots[to], from))
    return world.tell(hero, EventKind::WrongSlot);
  std::swap(slots[from], slots[to]);
  if (!slot::in_pack(to)) world.tell(hero, EventKind::Equipped, std::to_underlying(slots[to].id));
  for (const std::size_t place : {from, to}) reveal_brand(world, hero, place);
}

void use_item(World& world, Hero& hero, std::size_t place) {
  if (hero.slots[place].is_empty() || place == slot::ability) return;
  const ItemKind kind = slot::kind_for(world.content()[hero.slots[place].id].kind);
  if (kind == ItemKind::consumable) return consume(world, hero, place);
  if (slot::in_pack(place))
    return move_item(world, hero, place, empty_slot(hero, kind).value_or(first_slot(kind)));
  const auto spare = empty_slot(hero, slot::kind(0));
  spare ? move_item(world, hero, place, *spare) : world.tell(hero, EventKind::PackFull);
}

void drop_item(World& world, Hero& hero, std::size_t place) {
  if (hero.slots[place].is_empty() || is_bound(world, hero, place)) return;
  if (world.terrain[hero.cell] == Ground::chasm) return world.tell(hero, EventKind::NoWay);
  const Stack stack = std::exchange(hero.slots[place], {});
  world.add_prop({.kind = PropKind::item,
                  .cell = hero.cell,
                  .item = stack.id,
                  .discarded = true,
                  .amount = stack.charges,
                  .brand = stack.brand,
                  .hidden = stack.brand_hidden});
  world.tell(hero, EventKind::Dropped, std::to_underlying(world.shown(stack.id)));
  hero.fresh = false;
}

void give_item(World& world, Hero& hero, std::size_t place, Hero& other) {
  if (&other == &hero || hero.slots[place].is_empty() || is_bound(world, hero, place)) return;
  if (!within(hero.cell, other.cell, giving_range)) return world.tell(hero, EventKind::TooFar);
  if (!add_to_pack(world.content(), other, hero.slots[place]))
    return world.tell(hero, EventKind::PackFull, -1, 1);
  const ItemId given = world.shown(std::exchange(hero.slots[place], {}).id);
  world.events.push_back({EventKind::Gave, hero.cell, other.cell, world.number_of(other),
                          std::to_underlying(given), world.number_of(hero)});
  hero.fresh = other.fresh = false;
}

void learn_talent(World& world, Hero& hero, std::size_t offer) {
  const auto offers = talent_offers(world.content(), hero);
  if (offer >= offers.size()) return;
  hero.talents.push_back(offers[offer]);
  hero.health += world.content()[offers[offer]].traits[Trait::health];
  world.meet(offers[offer]);
  world.tell(hero, EventKind::Learnt, std::to_underlying(offers[offer]));
}

void change_class(World& world, Hero& hero, std::size_t role) {
  if (!hero.fresh || role >= world.content().extras.classes.size()) return;
  Hero changed = make_hero(world.content(), role);
  changed.cell = changed.previous = hero.cell;
  changed.facing = hero.facing;
  changed.level = hero.level;
  changed.experience = hero.experience;
  changed.health = world.full_health(changed) * hero.health / world.full_health(hero);
  changed.health = std::max(1, changed.health);
  for (const Stack& stack : changed.slots) world.meet(stack.id);
  hero = std::move(changed);
}

}  // namespace parlor::dungeon
