#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "calabash/shared/field.hpp"

namespace parlor::calabash {

/// Where each unit of a squad starts. Columns count from the side's own edge, so one serves either side.
using Formation = std::array<TilePos, squad_size>;

/// The cells that a formation may use.
constexpr TileRect home_ground{field.min, {7, field.max.y}};

constexpr bool is_sound(const Formation& formation) {
  return std::ranges::all_of(formation, [&](TilePos cell) {
    return home_ground.contains(cell) && std::ranges::count(formation, cell) == 1;
  });
}

constexpr TilePos on_field(TilePos home_cell, Side side) {
  return side == Side::calabash ? home_cell : TilePos{field.max.x - home_cell.x, home_cell.y};
}

/// What a player wants, before the fight.
struct Pick {
  Side side{};
  Formation formation{};
  bool ready = false;
  std::optional<UnitId> hero;

  friend bool operator==(const Pick&, const Pick&) = default;
};

}  // namespace parlor::calabash
