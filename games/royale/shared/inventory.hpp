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
  /// The share of a blow that the best of these absorbs. Nothing if it has none of them.
  [[nodiscard]] std::optional<float> protection(std::span<const ItemId> armour, const Rules& rules) const {
    std::optional<float> best;
    for (const ItemId piece : armour) {
      if ((*this)[piece] > 0) best = std::max(best.value_or(0), rules[piece].absorbs);
    }
    return best;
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
      default: return (*this)[id] < item.limit;
    }
  }

  /// An empty slot if there is one; else the gun in hand is swapped.
  [[nodiscard]] Slot slot_for_new_gun() const {
    if (!slots[0].present()) return Slot::first_gun;
    return !slots[1].present() || held == Slot::second_gun ? Slot::second_gun : Slot::first_gun;
  }

  friend bool operator==(const Inventory&, const Inventory&) = default;
};

}  // namespace parlor::royale
