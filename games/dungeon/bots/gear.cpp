#include "dungeon/bots/gear.hpp"

#include "dungeon/sim/item_effects.hpp"
#include "dungeon/sim/pack.hpp"

namespace parlor::dungeon {

namespace {

constexpr int urgent_health_percent = 45;

int worn_score(const Traits& traits) {
  using enum Trait;
  int score = traits[health] / 3 + traits[second_life] / 3 -
              (traits.has(ignite) || traits.lays != Ground::plain ? 4 : 0);
  for (const Trait strong : {armour, damage, mana_regen}) score += 10 * traits[strong];
  for (const Trait fair : {feast, thorns, spell_power, poison, root, fireproof, gasproof, floats, grip})
    score += 4 * traits[fair];
  for (const Trait weak : {burst, momentum, last_stand, ambush, harvest, haste, backstrike, throw_power})
    score += traits[weak];
  return score;
}

int gear_score(const Snapshot& snapshot, ItemId id) {
  const Item& item = snapshot.content()[id];
  if (item.kind == ItemKind::weapon) return weapon_score(snapshot, id);
  if (item.kind != ItemKind::spell) return worn_score(item.traits);
  int best = item.traits[Trait::heal] + item.traits[Trait::poison] / 2 + item.traits[Trait::freeze];
  for (const Blow& blow : item.pattern) best = std::max(best, blow.damage);
  return best;
}

bool is_gear(ItemKind kind) {
  return kind == ItemKind::weapon || kind == ItemKind::accessory || kind == ItemKind::spell;
}

/// A friend within reach who has more use for it.
std::optional<Order> hand_over(const Snapshot& snapshot, std::size_t place) {
  const Content& content = snapshot.content();
  const Stack& stack = snapshot.hero().slots[place];
  for (std::size_t number = 0; number < snapshot.heroes.size(); ++number) {
    const Hero& other = snapshot.heroes[number];
    if (number == snapshot.number || !other.is_up() ||
        !within(other.cell, snapshot.hero().cell, giving_range) || !empty_slot(other, slot::kind(0)))
      continue;
    const bool is_hurt = other.health * 100 < full_health(content, other) * urgent_health_percent &&
                         snapshot.hero().health * 100 >= snapshot.full_health() * urgent_health_percent;
    if (is_gear(content[stack.id].kind) ? slot_to_improve(snapshot, other, stack.id).has_value()
                                        : is_hurt && content[stack.id].traits.has(Trait::heal))
      return Order{Verb::Give, place, {static_cast<int>(number), 0}};
  }
  return std::nullopt;
}

std::optional<Order> first_in_pack(const Snapshot& snapshot, const auto& is_wanted) {
  for (std::size_t place = 0; slot::in_pack(place); ++place) {
    const Stack& stack = snapshot.hero().slots[place];
    if (!stack.is_empty() && is_wanted(snapshot.content()[stack.id])) return Order{Verb::Use, place};
  }
  return std::nullopt;
}

bool is_useless(const Item& item) {
  const Traits& traits = item.traits;
  const bool is_for_travel = traits.has(Trait::teleport) || traits.has(Trait::levitate) ||
                             traits.has(Trait::alarm) || traits.has(Trait::vanish);
  return is_for_travel || (item.kind == ItemKind::thrown && hits_to_kill(item.pattern, 1) == 0);
}

}  // namespace

int weapon_score(const Snapshot& snapshot, ItemId weapon) {
  int sum = 0;
  int best = 0;
  for (const Blow& blow : snapshot.weapon_pattern(weapon)) {
    sum += blow.damage;
    best = std::max(best, blow.damage);
  }
  return 8 * best + sum;
}

std::optional<std::size_t> slot_to_improve(const Snapshot& snapshot, const Hero& hero, ItemId item) {
  const Content& content = snapshot.content();
  // A weapon is judged in the same hands by all, so that two bots never pass one back and forth.
  const auto score = [&](ItemId id) {
    if (content[id].kind != ItemKind::weapon) return gear_score(snapshot, id);
    int best = 0;
    for (const Blow& blow : content[id].pattern) best = std::max(best, blow.damage);
    return 8 * best + static_cast<int>(content[id].pattern.size());
  };
  std::optional<std::size_t> worst;
  int lowest = score(item);
  for (std::size_t place = slot::weapon; place < slot::ability; ++place) {
    const Stack& held = hero.slots[place];
    if (slot::kind(place) != content[item].kind ||
        (held.brand != ItemId::none && content[held.brand].is_curse))
      continue;
    if (held.id == item && content[item].kind == ItemKind::spell) return std::nullopt;
    const int own = held.is_empty() || !is_gear(content[held.id].kind) ? -100 : score(held.id);
    if (own < lowest) std::tie(worst, lowest) = std::pair(place, own);
  }
  return worst;
}

std::optional<Order> tidy_pack(const Snapshot& snapshot) {
  const Content& content = snapshot.content();
  const Hero& hero = snapshot.hero();
  if (const auto offers = talent_offers(content, hero); !offers.empty()) {
    const auto best =
        std::ranges::max_element(offers, {}, [&](ItemId id) { return gear_score(snapshot, id); });
    return Order{Verb::Learn, static_cast<std::size_t>(best - offers.begin())};
  }
  for (std::size_t place = 0; slot::in_pack(place); ++place) {
    const Stack& stack = hero.slots[place];
    if (stack.is_empty()) continue;
    const Item& item = content[stack.id];
    const bool is_cursed = stack.brand != ItemId::none && content[stack.brand].is_curse;
    if (const auto to =
            is_gear(item.kind) && !is_cursed ? slot_to_improve(snapshot, hero, stack.id) : std::nullopt)
      return Order{Verb::Move, place, {static_cast<int>(*to), 0}};
    if (const auto order = is_cursed ? std::nullopt : hand_over(snapshot, place)) return order;
    if ((is_gear(item.kind) || is_useless(item)) && snapshot.ground(hero.cell) != Ground::chasm)
      return Order{Verb::Drop, place};
  }
  return std::nullopt;
}

std::optional<Order> restore(const Snapshot& snapshot) {
  const Hero& hero = snapshot.hero();
  const int missing = snapshot.full_health() - hero.health;
  const bool is_urgent = hero.health * 100 < snapshot.full_health() * urgent_health_percent;
  const bool is_safe = snapshot.threat_at(hero.cell) == 0;
  return first_in_pack(snapshot, [&](const Item& item) {
    const Traits& traits = item.traits;
    if (item.kind == ItemKind::potion || item.kind == ItemKind::scroll)
      return is_urgent && is_safe &&
             (traits.has(Trait::heal) || (traits.has(Trait::regrow) && hero[Status::regrow] == 0));
    if (item.kind != ItemKind::consumable) return false;
    // In a party, food is kept for whoever needs it most.
    if (traits.has(Trait::heal))
      return is_urgent || (snapshot.heroes.size() == 1 && traits[Trait::heal] <= missing);
    return traits.has(Trait::mana) && hero.mana + traits[Trait::mana] <= snapshot.content().hero.full_mana;
  });
}

std::optional<Order> use_in_peace(const Snapshot& snapshot) {
  const Hero& hero = snapshot.hero();
  for (std::size_t place = slot::spells; place < slot::ability; ++place) {
    if (hero.slots[place].is_empty() || !is_ready(snapshot.content(), hero, place)) continue;
    const Traits& traits = snapshot.content()[hero.slots[place].id].traits;
    if (traits.has(Trait::heal) && !traits.has(Trait::range) &&
        hero.health + traits[Trait::heal] <= snapshot.full_health())
      return Order{Verb::Cast, place};
  }
  const bool is_fit = hero.health * 100 >= snapshot.full_health() * urgent_health_percent;
  return first_in_pack(snapshot, [&](const Item& item) {
    using enum Trait;
    if (item.kind != ItemKind::potion && item.kind != ItemKind::scroll) return false;
    if (item.is_disguise) return is_fit;
    return std::ranges::any_of(std::array{vigour, reveal, identify, enchant, recharge},
                               [&](Trait trait) { return item.traits.has(trait); }) &&
           !item.traits.has(range) && !item.traits.has(cost);
  });
}

bool is_worth_having(const Snapshot& snapshot, const Prop& prop) {
  if (prop.kind != PropKind::ware && prop.kind != PropKind::offer && prop.kind != PropKind::shrine)
    return is_worth_a_visit(snapshot, prop);
  const Hero& hero = snapshot.hero();
  const Item& item = snapshot.content()[prop.item];
  if (snapshot.price_of(prop) > snapshot.gold()) return false;
  const bool is_hurt = 2 * hero.health < snapshot.full_health();
  if (prop.kind == PropKind::shrine)
    return item.traits.has(Trait::enchant) || (item.traits.has(Trait::heal) && is_hurt);
  if (!snapshot.has_room_for(prop)) return false;
  if (is_gear(item.kind))
    return slot_to_improve(snapshot, hero, prop.item).has_value() &&
           (prop.kind == PropKind::offer || gear_score(snapshot, prop.item) >= 8);
  return item.traits.has(Trait::heal) || item.traits.has(Trait::regrow) || item.traits.has(Trait::vigour);
}

}  // namespace parlor::dungeon
