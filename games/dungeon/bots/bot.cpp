#include "dungeon/bots/bot.hpp"

#include <tuple>
#include <utility>

#include "dungeon/bots/gear.hpp"

namespace parlor::dungeon {

namespace {

constexpr int low_health_percent = 45;
/// It dodges a blow that would take this share of its health.
constexpr int heavy_blow_percent = 12;

std::optional<Order> manage_inventory(const Snapshot& snapshot) {
  const Hero& hero = snapshot.hero();
  const int missing = snapshot.full_health() - hero.health;
  const bool low_health = hero.health * 100 < snapshot.full_health() * low_health_percent;
  for (std::size_t place = 0; slot::in_pack(place); ++place) {
    const ItemId id = hero.slots[place].id;
    if (id == ItemId::none) continue;
    const Item& item = snapshot.content()[id];
    if (item.kind == ItemKind::weapon &&
        weapon_score(snapshot, id) > weapon_score(snapshot, hero.slots[slot::weapon].id))
      return Order{Verb::Use, place};
    if (item.kind != ItemKind::consumable) return Order{Verb::Drop, place};
    const int heal = item.traits[Trait::heal];
    const int mana = item.traits[Trait::mana];
    if (heal > 0 ? low_health || heal <= missing
                 : mana > 0 && hero.mana + mana <= snapshot.content().hero.full_mana)
      return Order{Verb::Use, place};
  }
  return std::nullopt;
}

int damage_dealt(const Snapshot& snapshot, const std::vector<Blow>& blows) {
  int sum = 0;
  for (const Mob* mob : snapshot.mobs) {
    const auto blow = std::ranges::find(blows, mob->cell, &Blow::cell);
    if (mob->hostile && blow != blows.end()) sum += std::min(blow->damage, mob->health);
  }
  return sum;
}

/// The strike or spell that deals the most damage, if any deals some.
std::optional<Order> attack(const Snapshot& snapshot) {
  const Hero& hero = snapshot.hero();
  std::optional<Order> best;
  int most = 0;
  const auto consider = [&](const Order& order, const std::vector<Blow>& blows) {
    if (const int damage = damage_dealt(snapshot, blows); damage > most)
      std::tie(best, most) = std::pair(order, damage);
  };
  consider({Verb::Strike}, snapshot.weapon_reach(hero.facing));
  for (const Facing facing : facings) consider(Order::go(facing), snapshot.weapon_reach(facing));

  const Mob* enemy = snapshot.enemy();
  for (std::size_t place = slot::spells; place < slot::ability; ++place) {
    if (hero.slots[place].id == ItemId::none) continue;
    const Item& spell = snapshot.content()[hero.slots[place].id];
    const int range = spell.traits[Trait::range];
    const int heal = spell.traits[Trait::heal];
    if (hero.mana < spell.traits[Trait::cost] || spell.traits[Trait::blink] > 0) continue;
    if (heal > 0 && hero.health + heal <= snapshot.full_health() && most == 0)
      return Order{Verb::Cast, place};
    if (enemy != nullptr &&
        (range == 0 || (within(hero.cell, enemy->cell, range) && snapshot.has_clear_line_to(enemy->cell))))
      consider({Verb::CastAt, place, enemy->cell}, snapshot.spell_reach(spell, enemy->cell));
  }
  return best;
}

std::optional<Order> dodge(const Snapshot& snapshot) {
  const Hero& hero = snapshot.hero();
  if (snapshot.threat_at(hero.cell) * 100 < hero.health * heavy_blow_percent) return std::nullopt;
  for (const Facing facing : facings) {
    const TilePos next = hero.cell + ahead(facing);
    if (snapshot.is_free(next) && snapshot.threat_at(next) == 0) return Order::go(facing);
  }
  return std::nullopt;
}

}  // namespace

Order Bot::next(const Snapshot& snapshot) {
  if (std::exchange(floor_, snapshot.floor()) != snapshot.floor()) {
    searched_ = CellSet(snapshot.bounds());
    last_enemy_cell_.reset();
  }
  if (const auto order = manage_inventory(snapshot)) return *order;

  // Never dodge twice in a row, or a fight could last for ever.
  if (const auto order = snapshot.turn() > dodged_at_ + 1 ? dodge(snapshot) : std::nullopt) {
    if (order->slot == index(snapshot.hero().facing)) dodged_at_ = snapshot.turn();
    return *order;
  }
  if (const auto order = attack(snapshot)) return *order;
  if (const auto order = hunt(snapshot)) return *order;
  if (const auto order = order_to_explore(snapshot)) return *order;
  if (snapshot.foes_left() == 0 && snapshot.has_prop(snapshot.hero().cell, PropKind::stairs))
    return {Verb::Interact};
  if (const auto order = order_to_stairs(snapshot)) return *order;
  return search(snapshot);
}

std::optional<Order> Bot::hunt(const Snapshot& snapshot) {
  const auto is_target = [&](const Mob* mob) {
    const bool flees = mob->health * 100 < mob->full_health * snapshot.content()[mob->species].flees_below;
    return mob->hostile && snapshot.is_known_floor(mob->cell) && (!flees || !snapshot.has_bosses());
  };
  if (const auto target = std::ranges::find_if(snapshot.mobs, is_target); target != snapshot.mobs.end())
    last_enemy_cell_ = (*target)->cell;
  const Way way =
      last_enemy_cell_ ? known_way(snapshot, [&](TilePos cell) { return cell == *last_enemy_cell_; }) : Way{};
  if (!way.empty()) return order_to_follow(snapshot, way);
  last_enemy_cell_.reset();
  return std::nullopt;
}

/// The whole floor is explored but an enemy is left, so it sweeps the floor again.
Order Bot::search(const Snapshot& snapshot) {
  for (const TilePos cell : snapshot.visible()) searched_.add(cell);
  const Way way = known_way(snapshot, [&](TilePos cell) { return !searched_.has(cell); });
  if (!way.empty()) return *order_to_follow(snapshot, way);
  searched_ = CellSet(snapshot.bounds());
  return {Verb::Wait};
}

}  // namespace parlor::dungeon
