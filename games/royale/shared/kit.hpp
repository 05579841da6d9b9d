#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "royale/shared/rules.hpp"

namespace parlor::royale {

enum class Slot : std::uint8_t { first_gun, second_gun, fists };
constexpr std::size_t slot_count = 3;

struct Gun {
  WeaponId weapon = WeaponId::fists;  ///< Fists for an empty slot.
  std::uint16_t loaded = 0;

  [[nodiscard]] bool present() const { return weapon != WeaponId::fists; }
  friend bool operator==(const Gun&, const Gun&) = default;
};

/// What a player carries.
struct Kit {
  std::array<Gun, slot_count> slots{};  ///< The last is always empty.
  Slot held = Slot::fists;
  std::array<std::uint16_t, max_item_kinds> carried{};  ///< All but guns.

  Gun& operator[](Slot slot) { return slots[index(slot)]; }
  const Gun& operator[](Slot slot) const { return slots[index(slot)]; }
  std::uint16_t& operator[](ItemId item) { return carried[index(item)]; }
  std::uint16_t operator[](ItemId item) const { return carried[index(item)]; }

  [[nodiscard]] WeaponId weapon() const { return (*this)[held].weapon; }
  [[nodiscard]] bool has(WeaponId gun) const { return slots[0].weapon == gun || slots[1].weapon == gun; }

  [[nodiscard]] bool has_room_for(ItemId item, const Rules& rules) const {
    return rules[item].kind == ItemKind::gun ? !has(rules[item].weapon) : (*this)[item] < rules[item].limit;
  }

  /// An empty slot if there is one; else the gun in hand is swapped.
  [[nodiscard]] Slot slot_for_new_gun() const {
    if (!slots[0].present()) return Slot::first_gun;
    return !slots[1].present() || held == Slot::second_gun ? Slot::second_gun : Slot::first_gun;
  }

  friend bool operator==(const Kit&, const Kit&) = default;
};

}  // namespace parlor::royale
