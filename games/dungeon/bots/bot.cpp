#include "dungeon/bots/bot.hpp"

#include "dungeon/sim/damage.hpp"
#include "dungeon/sim/pack.hpp"

namespace parlor::dungeon {

namespace {

constexpr int hungry_below_percent = 45;
/// It dodges a blow that would take this share of its health.
constexpr int heavy_blow_percent = 12;

int worth(const World& world, ItemId weapon) {
  int sum = 0;
  int best = 0;
  for (const Blow& blow : weapon_pattern(world, weapon)) {
    sum += blow.damage;
    best = std::max(best, blow.damage);
  }
  return 8 * best + sum;
}

std::optional<Order> tend_pack(const World& world) {
  const Hero& hero = world.hero;
  const int missing = world.full_health() - hero.health;
  const bool hungry = hero.health * 100 < world.full_health() * hungry_below_percent;
  for (std::size_t place = 0; slot::in_pack(place); ++place) {
    const ItemId id = hero.slots[place];
    if (id == ItemId::none) continue;
    const Item& item = world.content()[id];
    if (item.kind == ItemKind::weapon && worth(world, id) > worth(world, hero.slots[slot::weapon]))
      return Order{Verb::Use, place};
    if (item.kind != ItemKind::consumable) return Order{Verb::Drop, place};
    const int heal = item.traits[Trait::heal];
    const int mana = item.traits[Trait::mana];
    if (heal > 0 ? hungry || heal <= missing : mana > 0 && hero.mana + mana <= world.content().hero.full_mana)
      return Order{Verb::Use, place};
  }
  return std::nullopt;
}

int harm_done(const Snapshot& snapshot, const std::vector<Blow>& blows) {
  int sum = 0;
  for (const Mob* mob : snapshot.mobs) {
    const auto blow = std::ranges::find(blows, mob->cell, &Blow::cell);
    if (mob->hostile && blow != blows.end()) sum += std::min(blow->damage, mob->health);
  }
  return sum;
}

/// The strike or spell that does most, if any does anything.
std::optional<Order> attack(const World& world, const Snapshot& snapshot) {
  const Hero& hero = world.hero;
  std::optional<Order> best;
  int most = 0;
  const auto consider = [&](const Order& order, const std::vector<Blow>& blows) {
    if (const int harm = harm_done(snapshot, blows); harm > most)
      std::tie(best, most) = std::pair(order, harm);
  };
  consider({Verb::Strike}, weapon_reach(world, hero.facing));
  for (const Facing facing : facings) consider(Order::go(facing), weapon_reach(world, facing));

  const Mob* enemy = snapshot.enemy();
  for (std::size_t place = slot::spells; place < slot::count; ++place) {
    if (hero.slots[place] == ItemId::none) continue;
    const Item& spell = world.content()[hero.slots[place]];
    const int range = spell.traits[Trait::range];
    const int heal = spell.traits[Trait::heal];
    if (hero.mana < spell.traits[Trait::cost] || spell.traits[Trait::blink] > 0) continue;
    if (heal > 0 && hero.health + heal <= world.full_health() && most == 0) return Order{Verb::Cast, place};
    if (enemy != nullptr && (range == 0 || (within(hero.cell, enemy->cell, range) &&
                                            clear_line(world.open, hero.cell, enemy->cell))))
      consider({Verb::CastAt, place, enemy->cell}, spell_reach(world, spell, enemy->cell));
  }
  return best;
}

std::optional<Order> dodge(const World& world, const Snapshot& snapshot) {
  const Hero& hero = world.hero;
  if (snapshot.threat_at(hero.cell) * 100 < hero.health * heavy_blow_percent) return std::nullopt;
  for (const Facing facing : facings) {
    const TilePos next = hero.cell + ahead(facing);
    if (world.is_free(next) && snapshot.threat_at(next) == 0) return Order::go(facing);
  }
  return std::nullopt;
}

}  // namespace

Order Bot::next(const World& world) {
  if (std::exchange(floor_, world.progress.floor) != world.progress.floor) {
    searched_ = CellSet(world.open.bounds());
    quarry_.reset();
  }
  if (const auto order = tend_pack(world)) return *order;

  const Snapshot snapshot = build_snapshot(world);
  // Never two turns running, or a fight could last for ever.
  if (const auto order = world.progress.turn > dodged_at_ + 1 ? dodge(world, snapshot) : std::nullopt) {
    if (order->slot == index(world.hero.facing)) dodged_at_ = world.progress.turn;
    return *order;
  }
  if (const auto order = attack(world, snapshot)) return *order;
  if (const auto order = hunt(world, snapshot)) return *order;
  if (const auto order = order_to_explore(world, snapshot)) return *order;
  if (world.foes_left() == 0 && world.prop_at(world.hero.cell, PropKind::stairs) != nullptr)
    return {Verb::Interact};
  if (const auto order = order_to_stairs(world, snapshot)) return *order;
  return search(world);
}

std::optional<Order> Bot::hunt(const World& world, const Snapshot& snapshot) {
  const auto is_prey = [&](const Mob* mob) {
    const bool runs = mob->health * 100 < mob->full_health * world.species(*mob).flees_below;
    return mob->hostile && world.open.has(mob->cell) && (!runs || !world.has_bosses);
  };
  if (const auto prey = std::ranges::find_if(snapshot.mobs, is_prey); prey != snapshot.mobs.end())
    quarry_ = (*prey)->cell;
  const Way way = quarry_ ? known_way(world, [&](TilePos cell) { return cell == *quarry_; }) : Way{};
  if (!way.empty()) return order_to_enter(world, way.back());
  quarry_.reset();
  return std::nullopt;
}

/// All has been seen, and yet a foe lives: it goes over the floor again.
Order Bot::search(const World& world) {
  for (const TilePos cell : world.visible) searched_.add(cell);
  const Way way = known_way(world, [&](TilePos cell) { return !searched_.has(cell); });
  if (!way.empty()) return order_to_enter(world, way.back());
  searched_ = CellSet(world.open.bounds());
  return {Verb::Wait};
}

}  // namespace parlor::dungeon
