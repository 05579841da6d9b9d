#include "royale/client/auto_pickup.hpp"

#include <algorithm>

#include "royale/shared/interaction.hpp"

namespace parlor::royale {

namespace {

/// Both are longer than most round trips.
constexpr float seconds_between_pickups = 0.3F;
constexpr float seconds_for_a_drop = 1;

bool costs_nothing(ItemId id, const Inventory& inventory, const Rules& rules) {
  if (!inventory.has_room_for(id, rules)) return false;
  const auto takes_it = [&](const Gun& gun) {
    return rules[gun.weapon].magazine > 0 && rules[gun.weapon].ammo == id;
  };
  switch (rules[id].kind) {
    case ItemKind::gun: return !inventory[inventory.slot_for_new_gun()].present();
    case ItemKind::melee: return !inventory[Slot::melee].present();
    case ItemKind::ammo: return std::ranges::any_of(inventory.slots, takes_it);
    default: return rules[id].kind != ItemKind::supply_crate;
  }
}

}  // namespace

void AutoPickup::note_drop(const Snapshot& snapshot, const Rules& rules) {
  if (snapshot.tick >= dropping_until_) {
    newest_before_drop_ = 0;
    for (const Pile& pile : snapshot.piles) newest_before_drop_ = std::max(newest_before_drop_, pile.key);
  }
  dropping_until_ = snapshot.tick + rules.ticks(seconds_for_a_drop);
}

std::optional<Action> AutoPickup::next(const Body& body, const Snapshot& snapshot, const Terrain& terrain,
                                       const Rules& rules) {
  // By place, because a pile gets a new key each time that it comes into view.
  const auto is_dropped = [&](const Pile& pile) {
    return std::ranges::count(dropped_, pile.position, &Pile::position) > 0;
  };
  for (const Pile& pile : snapshot.piles) {
    if (snapshot.tick < dropping_until_ && pile.key > newest_before_drop_ && !is_dropped(pile))
      dropped_.push_back(pile);
  }
  if (snapshot.tick < next_at_) return std::nullopt;
  for (const Pile& pile : snapshot.piles) {
    if (!in_reach(body.position, pile.position, rules.player.pickup_reach, terrain) || is_dropped(pile) ||
        !costs_nothing(pile.item, body.inventory, rules))
      continue;
    next_at_ = snapshot.tick + rules.ticks(seconds_between_pickups);
    return Action{Verb::interact, static_cast<std::uint8_t>(index(pile.item) + 1)};
  }
  return std::nullopt;
}

}  // namespace parlor::royale
