#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "royale/shared/rules.hpp"

namespace parlor::royale {

enum class Slot : std::uint8_t { first_gun, second_gun, melee };
constexpr std::size_t slot_count = 3;

struct Gun {
  WeaponId weapon = WeaponId::fists;  ///< Fists for an empty slot.
  std::uint16_t loaded = 0;

  [[nodiscard]] bool present() const { return weapon != WeaponId::fists; }
  friend bool operator==(const Gun&, const Gun&) = default;
};

/// What a player carries.
struct Inventory {
  std::array<Gun, slot_count> slots{};  ///< The last is for a melee weapon, which holds no rounds.
  Slot held = Slot::melee;
  std::array<std::uint16_t, max_item_kinds> carried{};  ///< All but what goes in a slot.

  Gun& operator[](Slot slot) { return slots[index(slot)]; }
  const Gun& operator[](Slot slot) const { return slots[index(slot)]; }
  std::uint16_t& operator[](ItemId item) { return carried[index(item)]; }
  std::uint16_t operator[](ItemId item) const { return carried[index(item)]; }

  [[nodiscard]] WeaponId weapon() const { return (*this)[held].weapon; }
  [[nodiscard]] bool has(WeaponId gun) const { return slots[0].weapon == gun || slots[1].weapon == gun; }

  /// That of the best scope.
  [[nodiscard]] float scope_scale(const Rules& rules) const {
    float best = 1;
    for (const ItemId scope : rules.scopes) {
      if ((*this)[scope] > 0) best = std::max(best, rules[scope].view_scale);
    }
    return best;
  }
  /// The first of these that it has. A player wears one helmet, one vest and one backpack.
  [[nodiscard]] std::optional<ItemId> worn(std::span<const ItemId> choices) const {
    for (const ItemId piece : choices) {
      if ((*this)[piece] > 0) return piece;
    }
    return std::nullopt;
  }
  /// The share of a blow that its helmet or vest absorbs. Nothing if it has none.
  [[nodiscard]] std::optional<float> protection(std::span<const ItemId> armour, const Rules& rules) const {
    return worn(armour).transform([&](ItemId piece) { return rules[piece].absorbs; });
  }
  [[nodiscard]] std::uint8_t tier(std::span<const ItemId> choices, const Rules& rules) const {
    const auto piece = worn(choices);
    return piece ? rules[*piece].tier : 0;
  }
  [[nodiscard]] float capacity(const Rules& rules) const {
    const auto backpack = worn(rules.backpacks);
    return backpack ? rules[*backpack].carries : 1;
  }
  [[nodiscard]] int limit_of(ItemId id, const Rules& rules) const {
    const Item& item = rules[id];
    return item.is_supply() ? round_to_int(static_cast<float>(item.limit) * capacity(rules)) : item.limit;
  }
  [[nodiscard]] Traits traits(const Rules& rules) const {
    Traits all;
    for (const ItemId perk : rules.perks) {
      if ((*this)[perk] > 0) all.add(rules[perk].traits);
    }
    return all;
  }
  [[nodiscard]] float view_scale(const Rules& rules) const {
    return std::max(scope_scale(rules), rules[weapon()].view_scale);
  }

  [[nodiscard]] bool has_room_for(ItemId id, const Rules& rules) const {
    const Item& item = rules[id];
    switch (item.kind) {
      case ItemKind::gun: return !has(item.weapon);
      case ItemKind::melee: return (*this)[Slot::melee].weapon != item.weapon;
      case ItemKind::helmet: return protection(rules.helmets, rules) < item.absorbs;
      case ItemKind::vest: return protection(rules.vests, rules) < item.absorbs;
      case ItemKind::scope: return item.view_scale > scope_scale(rules);
      case ItemKind::backpack: return item.carries > capacity(rules);
      case ItemKind::perk:
        return (*this)[id] == 0 && std::ranges::count_if(rules.perks, [this](ItemId perk) {
                                     return (*this)[perk] > 0;
                                   }) < rules.player.max_perks;
      default: return (*this)[id] < limit_of(id, rules);
    }
  }

  /// An empty slot if there is one; else the gun in hand is swapped.
  [[nodiscard]] Slot slot_for_new_gun() const {
    if (!slots[0].present()) return Slot::first_gun;
    return !slots[1].present() || held == Slot::second_gun ? Slot::second_gun : Slot::first_gun;
  }

  friend bool operator==(const Inventory&, const Inventory&) = default;
};

/// The items of which a player wears only one, if this is one of them. Otherwise none.
inline std::span<const ItemId> rivals_of(ItemId id, const Rules& rules) {
  switch (rules[id].kind) {
    case ItemKind::helmet: return rules.helmets;
    case ItemKind::vest: return rules.vests;
    case ItemKind::backpack: return rules.backpacks;
    default: return {};
  }
}

}  // namespace parlor::royale
