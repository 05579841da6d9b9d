#include "dungeon/sim/item_effects.hpp"

#include "dungeon/sim/damage.hpp"
#include "dungeon/sim/habits.hpp"
#include "dungeon/sim/movement.hpp"

namespace parlor::dungeon {

namespace {

constexpr int shortest_cooldown = 2;

/// The first mob ahead, or else as far as the spell goes.
TilePos target_ahead(const World& world, const Hero& hero, const Item& spell) {
  const TilePos step = ahead(hero.facing);
  const bool blinks = spell.traits.has(Trait::blink);
  TilePos target = hero.cell + step;
  for (int distance = 1; distance < spell.traits[Trait::range]; ++distance) {
    if (!blinks && world.mob_at(target) != nullptr) break;
    if (!world.clear.has(target) || !world.open.has(target + step)) break;
    target = target + step;
  }
  while (blinks && target != hero.cell && !world.is_safe_and_free(target)) target = target - step;
  return target;
}

void pay_for(World& world, Hero& hero, std::size_t place) {
  Stack& stack = hero.slots[place];
  const Item& item = world.content()[stack.id];
  hero.mana -= item.traits[Trait::cost];
  if (item.kind == ItemKind::ability) {
    // The end of this turn takes one off.
    stack.charges =
        1 + std::max(shortest_cooldown, item.traits[Trait::cooldown] - world.worn(hero, Trait::haste));
  } else if (item.kind != ItemKind::spell && --stack.charges == 0 && stacks(item.kind)) {
    stack = {};
  }
}

void identify_item(World& world, const Hero& hero, ItemId item) {
  if (world.shown(item) == item) return;
  world.meet(item);
  world.tell(hero, EventKind::Identified, std::to_underlying(item));
}

void dash(World& world, Hero& hero, int cells) {
  TilePos to = hero.cell;
  for (; cells > 0 && world.is_safe_and_free(to + ahead(hero.facing)); --cells) to = to + ahead(hero.facing);
  if (to != hero.cell) move_hero(world, hero, to);
}

/// To the farthest of a few cells that can be walked to, and never past a lock.
void teleport(World& world, Hero& hero) {
  CellSet passable = world.open;
  for (const TilePos cell : world.open.bounds()) {
    const Ground ground = world.terrain[cell];
    if (ground == Ground::chasm || ground == Ground::locked_door || ground == Ground::gate)
      passable.remove(cell);
  }
  const CellSet reached = reachable_from(passable, hero.cell);
  std::vector<TilePos> cells;
  for (const TilePos cell : reached.bounds()) {
    if (reached.has(cell) && world.seen.has(cell) && world.is_safe_and_free(cell)) cells.push_back(cell);
  }
  Random random = world.roll();
  TilePos to = hero.cell;
  for (int tries = 0; tries < 4 && !cells.empty(); ++tries) {
    const TilePos cell = cells[random.below(cells.size())];
    if (steps_between(cell, hero.cell) > steps_between(to, hero.cell)) to = cell;
  }
  world.events.push_back({EventKind::Blinked, hero.cell, to, 0, -1, world.number_of(hero)});
  move_hero(world, hero, to);
}

void reveal_map(World& world, const Hero& hero) {
  search_around(world, hero, longest_side, longest_side);
  for (const TilePos cell : world.open.bounds()) {
    if (!world.open.has(cell)) continue;
    for (const TilePos near : around(cell, 1).clipped_to(world.open.bounds())) {
      if (!world.seen.has(near)) world.remember(near);
    }
  }
}

/// Brands the first thing worn that has no brand, or else the weapon.
void brand_gear(World& world, Hero& hero, bool is_curse) {
  const Content& content = world.content();
  auto brands = content.all(ItemKind::enchantment);
  std::erase_if(brands, [&](ItemId id) { return content[id].is_curse != is_curse; });
  Stack* chosen = nullptr;
  for (std::size_t place = slot::weapon; place < slot::spells; ++place) {
    Stack& stack = hero.slots[place];
    if (!stack.is_empty() &&
        (chosen == nullptr || (chosen->brand != ItemId::none && stack.brand == ItemId::none)))
      chosen = &stack;
  }
  if (chosen == nullptr || brands.empty()) return;
  chosen->brand = brands[world.roll().below(brands.size())];
  world.tell(hero, is_curse ? EventKind::Cursed : EventKind::Enchanted, std::to_underlying(chosen->brand));
}

void lift_curses(World& world, Hero& hero) {
  for (Stack& stack : hero.slots) {
    if (stack.brand == ItemId::none || !world.content()[stack.brand].is_curse) continue;
    world.tell(hero, EventKind::Uncursed, std::to_underlying(stack.id));
    stack.brand = ItemId::none;
    stack.brand_hidden = false;
  }
  hero[Status::poison] = hero[Status::root] = 0;
}

void identify_pack(World& world, Hero& hero) {
  for (Stack& stack : hero.slots) {
    identify_item(world, hero, stack.id);
    stack.brand_hidden = false;
  }
}

void grant_relic(World& world, const Hero& hero) {
  const auto relics = world.content().all(ItemKind::accessory);
  world.add_prop({PropKind::item, hero.cell, relics[world.roll().below(relics.size())]});
}

}  // namespace

bool is_castable(const Item& item, std::size_t place) {
  if (item.kind == ItemKind::spell) return !slot::in_pack(place);
  return item.kind >= ItemKind::wand && item.kind <= ItemKind::ability;
}

bool is_ready(const Content& content, const Hero& hero, std::size_t place) {
  const Stack& stack = hero.slots[place];
  const Item& item = content[stack.id];
  if (item.traits[Trait::cost] > hero.mana) return false;
  return item.kind == ItemKind::ability ? stack.charges == 0
                                        : item.kind != ItemKind::wand || stack.charges > 0;
}

Cost cast(World& world, Hero& hero, std::size_t place, std::optional<TilePos> chosen) {
  const ItemId id = hero.slots[place].id;
  if (id == ItemId::none || !is_castable(world.content()[id], place)) return Cost::nothing;
  const Item& spell = world.content()[id];
  const bool is_unknown = world.shown(id) != id;
  const TilePos target = is_unknown ? hero.cell : chosen.value_or(target_ahead(world, hero, spell));
  if (!is_ready(world.content(), hero, place)) {
    world.tell(hero, spell.traits[Trait::cost] > hero.mana ? EventKind::NoMana : EventKind::Spent,
               std::to_underlying(id));
    return Cost::nothing;
  }
  if (!is_unknown && !can_aim_at(world, hero, spell, target)) {
    world.tell(hero, EventKind::NoWay);
    return Cost::nothing;
  }
  pay_for(world, hero, place);
  identify_item(world, hero, id);
  if (target != hero.cell) hero.facing = facing_toward(hero.cell, target);
  const bool is_aimed = spell.traits.has(Trait::range);
  const auto tell = [&](EventKind kind, TilePos cell) {
    world.events.push_back({kind, hero.cell, cell, 0, std::to_underlying(id), world.number_of(hero)});
  };
  tell(EventKind::Cast, is_aimed ? target : hero.cell);
  // What was meant to be thrown, and was opened unknown, goes off underfoot after a turn's warning.
  if (spell.traits.has(Trait::fuse) || (is_unknown && is_aimed)) {
    world.hazards.push_back({id, target, hero.facing});
    return Cost::turn;
  }
  const auto blows = spell_reach(world, hero, spell, target);
  for (const Blow& blow : blows) tell(EventKind::Scorched, blow.cell);
  if (spell.traits.has(Trait::blink) && world.is_safe_and_free(target)) move_hero(world, hero, target);
  const bool is_physical = spell.kind == ItemKind::thrown || spell.kind == ItemKind::ability;
  land_blows(world, hero, blows, spell.traits, is_physical ? Means::weapon : Means::magic);
  if (world.content().is_modern()) {
    if (!blows.empty()) hero[Status::vanish] = 0;
    affect_user(world, hero, spell.traits);
  } else {
    heal_hero(world, hero, spell.traits[Trait::heal]);
  }
  return Cost::turn;
}

void affect_user(World& world, Hero& hero, const Traits& traits) {
  hero.health = std::max(1, hero.health - world.full_health(hero) * traits[Trait::toll] / 100);
  hero.vigour += traits[Trait::vigour];
  heal_hero(world, hero, traits[Trait::heal] + traits[Trait::vigour]);
  hero.mana = std::min(world.content().hero.full_mana, hero.mana + traits[Trait::mana]);
  gain_gold(world, hero, traits[Trait::gold]);
  for (const auto& [status, trait] : {std::pair(Status::shield, Trait::shield),
                                      {Status::vanish, Trait::vanish},
                                      {Status::levitate, Trait::levitate},
                                      {Status::rage, Trait::rage},
                                      {Status::regrow, Trait::regrow}})
    hero[status] = std::max(hero[status], traits[trait]);
  if (traits.has(Trait::dash)) dash(world, hero, traits[Trait::dash]);
  if (traits.has(Trait::teleport)) teleport(world, hero);
  if (traits.has(Trait::reveal)) reveal_map(world, hero);
  if (traits.has(Trait::identify)) identify_pack(world, hero);
  if (traits.has(Trait::uncurse)) lift_curses(world, hero);
  if (traits.has(Trait::enchant)) brand_gear(world, hero, false);
  if (traits.has(Trait::curse)) brand_gear(world, hero, true);
  if (traits.has(Trait::recharge)) recharge_wands(world.content(), hero);
  if (traits.has(Trait::gift)) grant_relic(world, hero);
  if (traits.has(Trait::alarm)) raise_alarm(world, hero.cell, traits[Trait::alarm]);
}

void search_around(World& world, const Hero& hero, int trap_range, int door_range) {
  for (Prop& prop : world.props) {
    if (prop.kind != PropKind::trap || !prop.hidden || !within(hero.cell, prop.cell, trap_range)) continue;
    prop.hidden = false;
    world.events.push_back({EventKind::Found, hero.cell, prop.cell, 0, std::to_underlying(prop.item)});
  }
  for (const TilePos cell : around(hero.cell, door_range).clipped_to(world.open.bounds())) {
    if (world.terrain[cell] != Ground::secret_door) continue;
    world.open.add(cell);
    world.set_ground(cell, Ground::door);
    world.remember(cell);
    world.events.push_back({EventKind::Found, hero.cell, cell});
  }
}

void recharge_wands(const Content& content, Hero& hero) {
  for (Stack& stack : hero.slots) {
    if (!stack.is_empty() && content[stack.id].kind == ItemKind::wand)
      stack.charges = new_stack(content, stack.id).charges;
  }
  hero.slots[slot::ability].charges = 0;
}

}  // namespace parlor::dungeon
