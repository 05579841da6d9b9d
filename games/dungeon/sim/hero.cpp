#include "dungeon/sim/hero.hpp"

namespace parlor::dungeon {

namespace {

constexpr int shortest_sight = 2;
constexpr int longest_sight = 36;
constexpr int largest_stack = 99;

void for_each_source(const Content& content, const Hero& hero, const auto& visit) {
  for (std::size_t place = slot::weapon; place < slot::spells; ++place) {
    for (const ItemId id : {hero.slots[place].id, hero.slots[place].brand}) {
      if (id != ItemId::none) visit(content[id].traits);
    }
  }
  for (const ItemId talent : hero.talents) visit(content[talent].traits);
  if (content.is_modern()) visit(content.extras.classes[hero.role].traits);
}

}  // namespace

Hero make_hero(const Content& content, std::size_t role) {
  Hero hero{.mana = std::min(content.hero.mana, content.hero.full_mana), .role = role};
  hero.health = full_health(content, hero);
  for (const ItemId item : content.hero.starts_with) add_to_pack(content, hero, new_stack(content, item));
  if (!content.is_modern()) return hero;
  const HeroClass& kind = content.extras.classes[role];
  for (const ItemId item : kind.starts_with) add_to_pack(content, hero, new_stack(content, item));
  hero.slots[slot::ability] = {kind.ability};
  hero.health = full_health(content, hero);
  return hero;
}

Traits worn(const Content& content, const Hero& hero) {
  Traits sum;
  for_each_source(content, hero, [&](const Traits& traits) { sum += traits; });
  return sum;
}

int worn(const Content& content, const Hero& hero, Trait trait) {
  int sum = 0;
  for_each_source(content, hero, [&](const Traits& traits) { sum += traits[trait]; });
  return sum;
}

int full_health(const Content& content, const Hero& hero) {
  const int percent = content.is_modern() ? content.extras.classes[hero.role].health : 100;
  return std::max(1, content.hero.health[hero.level - 1] * percent / 100) + hero.vigour +
         worn(content, hero, Trait::health);
}

int sight_of(const Content& content, const Hero& hero) {
  const int sight = content.hero.sight + worn(content, hero, Trait::sight) - worn(content, hero, Trait::dim);
  return std::clamp(sight, shortest_sight, longest_sight);
}

bool floats(const Content& content, const Hero& hero) {
  return hero[Status::levitate] > 0 || worn(content, hero, Trait::floats) > 0;
}

std::vector<ItemId> talent_offers(const Content& content, const Hero& hero) {
  const std::size_t tier = hero.talents.size();
  const auto& levels = content.extras.talent_levels;
  if (tier >= levels.size() || hero.level < levels[tier]) return {};
  const auto& tiers = content.extras.classes[hero.role].talents;
  return tier < tiers.size() ? tiers[tier] : std::vector<ItemId>();
}

Stack new_stack(const Content& content, ItemId item) {
  const Item& kind = content[item];
  return {item, std::max(kind.traits[Trait::charges], stacks(kind.kind) ? 1 : 0)};
}

std::optional<std::size_t> empty_slot(const Hero& hero, ItemKind kind) {
  for (std::size_t place = 0; place < slot::count; ++place) {
    if (slot::kind(place) == kind && hero.slots[place].is_empty()) return place;
  }
  return std::nullopt;
}

std::optional<std::size_t> room_for(const Content& content, const Hero& hero, const Stack& stack) {
  const ItemKind kind = content[stack.id].kind;
  for (std::size_t place = 0; stacks(kind) && place < slot::count; ++place) {
    const Stack& held = hero.slots[place];
    if (held.id == stack.id && held.charges + stack.charges <= largest_stack) return place;
  }
  // Nobody is made to wear what may be cursed.
  const bool may_be_cursed =
      stack.brand_hidden || (stack.brand != ItemId::none && content[stack.brand].is_curse);
  const auto own = may_be_cursed ? std::nullopt : empty_slot(hero, slot::kind_for(kind));
  return own ? own : empty_slot(hero, slot::kind(0));
}

bool add_to_pack(const Content& content, Hero& hero, const Stack& stack) {
  const auto place = room_for(content, hero, stack);
  if (!place) return false;
  Stack& held = hero.slots[*place];
  if (held.is_empty()) {
    held = stack;
  } else {
    held.charges += stack.charges;
  }
  return true;
}

}  // namespace parlor::dungeon
