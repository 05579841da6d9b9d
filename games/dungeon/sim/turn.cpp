#include "dungeon/sim/turn.hpp"

#include "core/bit_stream.hpp"
#include "dungeon/sim/damage.hpp"
#include "dungeon/sim/mobs.hpp"
#include "dungeon/sim/pack.hpp"

namespace parlor::dungeon {

namespace {

enum class Cost : std::uint8_t { nothing, turn };

Cost go(World& world, Facing facing) {
  Hero& hero = world.hero;
  if (std::exchange(hero.facing, facing) != facing) return Cost::nothing;
  const TilePos next = hero.cell + ahead(facing);
  // A peaceful mob changes places, so that it cannot block a corridor.
  if (Mob* mob = world.mob_at(next); mob != nullptr && !mob->hostile) world.move_mob(*mob, hero.cell);
  if (!world.is_free(next)) {
    world.events.push_back({EventKind::Bumped, hero.cell, next});
    return Cost::nothing;
  }
  hero.cell = next;
  return Cost::turn;
}

Cost strike(World& world) {
  const Hero& hero = world.hero;
  const auto blows = weapon_reach(world, hero.facing);
  world.events.push_back({EventKind::Swung, hero.cell, hero.cell + ahead(hero.facing)});
  for (const Blow& blow : blows) world.events.push_back({EventKind::Swept, hero.cell, blow.cell});
  land_blows(world, blows, world.worn());
  return Cost::turn;
}

/// The first mob ahead, or else as far as the spell goes.
TilePos target_ahead(const World& world, const Item& spell) {
  const TilePos step = ahead(world.hero.facing);
  const bool blinks = spell.traits[Trait::blink] > 0;
  TilePos target = world.hero.cell + step;
  for (int distance = 1; distance < spell.traits[Trait::range]; ++distance) {
    if (!blinks && world.mob_at(target) != nullptr) break;
    if (!world.open.has(target) || !world.open.has(target + step)) break;
    target = target + step;
  }
  while (blinks && target != world.hero.cell && !world.is_free(target)) target = target - step;
  return target;
}

bool can_aim_at(const World& world, const Item& spell, TilePos target) {
  const int range = spell.traits[Trait::range];
  if (range == 0) return true;
  if (!world.open.bounds().contains(target)) return false;
  if (!within(world.hero.cell, target, range) || (spell.traits[Trait::blink] > 0 && !world.is_free(target)))
    return false;
  return spell.traits[Trait::through_walls] > 0 || clear_line(world.open, world.hero.cell, target);
}

Cost cast(World& world, std::size_t place, std::optional<TilePos> chosen) {
  Hero& hero = world.hero;
  const ItemId id = hero.slots[place];
  if (id == ItemId::none) return Cost::nothing;
  const Item& spell = world.content()[id];
  const TilePos target = chosen.value_or(target_ahead(world, spell));
  const bool affordable = hero.mana >= spell.traits[Trait::cost];
  if (!affordable || !can_aim_at(world, spell, target)) {
    world.tell(affordable ? EventKind::NoWay : EventKind::NoMana);
    return Cost::nothing;
  }
  hero.mana -= spell.traits[Trait::cost];
  if (target != hero.cell) hero.facing = facing_toward(hero.cell, target);
  const auto blows = spell_reach(world, spell, target);
  world.events.push_back({EventKind::Cast, hero.cell, spell.traits[Trait::range] > 0 ? target : hero.cell, 0,
                          std::to_underlying(id)});
  for (const Blow& blow : blows)
    world.events.push_back({EventKind::Scorched, hero.cell, blow.cell, 0, std::to_underlying(id)});
  if (spell.traits[Trait::blink] > 0 && world.is_free(target)) hero.cell = target;
  land_blows(world, blows, spell.traits);
  heal_hero(world, spell.traits[Trait::heal]);
  return Cost::turn;
}

Cost act(World& world, const Order& order) {
  switch (order.verb) {
    case Verb::Wait: return Cost::turn;
    case Verb::Go: return go(world, facings[order.slot]);
    case Verb::Strike: return strike(world);
    case Verb::Cast: return cast(world, order.slot, std::nullopt);
    case Verb::CastAt: return cast(world, order.slot, order.cell);
    case Verb::Interact: interact(world); break;
    case Verb::Move: move_item(world, order.slot, order.cell.x); break;
    case Verb::Use: use_item(world, order.slot); break;
    case Verb::Drop: drop_item(world, order.slot); break;
    case Verb::Travel:
    case Verb::Explore: break;
  }
  return Cost::nothing;
}

/// Removes dead mobs, and checks whether the last foe was among them.
void remove_dead(World& world) {
  const auto counts = [&](const Mob& mob) {
    return mob.health <= 0 && (!world.has_bosses || world.species(mob).rank == Rank::boss);
  };
  const bool foe_fell = std::ranges::any_of(world.mobs, counts);
  world.clear_dead();
  Progress& progress = world.progress;
  if (!foe_fell || progress.fate != Fate::playing || world.foes_left() > 0) return;
  if (progress.floor < progress.plan.floors) return world.tell(EventKind::Unsealed);
  progress.fate = Fate::won;
}

void pass_turn(World& world) {
  const HeroRules& rules = world.content().hero;
  ++world.progress.turn;
  remove_dead(world);
  move_mobs(world);
  remove_dead(world);
  world.hero.mana =
      std::min(rules.full_mana, world.hero.mana + rules.mana_regen + world.worn()[Trait::mana_regen]);
}

}  // namespace

std::optional<Order> read_order(Bytes message) {
  Order order;
  std::int16_t x = 0;
  std::int16_t y = 0;
  BitReader reader(message);
  reader.bits(order.verb, 8);
  reader.bits(order.slot, 8);
  reader.bits(x, 16);
  reader.bits(y, 16);
  order.cell = {x, y};
  if (!reader.finished() || order.verb > Verb::MAX) return std::nullopt;

  const bool casts = order.verb == Verb::Cast || order.verb == Verb::CastAt;
  const bool names_slot = casts || order.verb >= Verb::Move;
  if (order.verb == Verb::Go && order.slot >= facings.size()) return std::nullopt;
  if ((names_slot && order.slot >= slot::count) || (casts && order.slot < slot::spells)) return std::nullopt;
  if (order.verb == Verb::Move && static_cast<std::size_t>(x) >= slot::count) return std::nullopt;
  return order;
}

void apply_order(World& world, const Order& order) {
  if (world.progress.fate != Fate::playing) return;
  if (act(world, order) == Cost::turn) pass_turn(world);
  world.hero.health = std::min(world.hero.health, world.full_health());
  world.look();
}

std::vector<TilePos> spell_targets(const World& world, const Item& spell) {
  std::vector<TilePos> cells;
  if (spell.traits[Trait::range] > 0) {
    for (const TilePos cell : world.visible) {
      if ((world.open.has(cell) || world.mob_at(cell) != nullptr) && can_aim_at(world, spell, cell))
        cells.push_back(cell);
    }
    return cells;
  }
  for (const Facing facing : facings) {
    for (const auto& [cell, damage] : spell_reach(world, spell, world.hero.cell + ahead(facing))) {
      if (world.is_visible(cell) && std::ranges::count(cells, cell) == 0) cells.push_back(cell);
    }
  }
  return cells;
}

std::vector<Blow> spell_reach(const World& world, const Item& spell, TilePos target) {
  const Hero& hero = world.hero;
  auto blows = lay_pattern(world, spell.pattern, spell.traits[Trait::range] > 0 ? target : hero.cell,
                           target == hero.cell ? hero.facing : facing_toward(hero.cell, target),
                           spell.traits[Trait::through_walls] > 0 ? Walls::are_passed : Walls::stop);
  const int power = world.worn()[Trait::spell_power];
  for (Blow& blow : blows) blow.damage += power;
  return blows;
}

}  // namespace parlor::dungeon
