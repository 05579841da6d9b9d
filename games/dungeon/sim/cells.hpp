// The geometry of a game that is played on squares, in four directions.

#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "core/grid.hpp"
#include "core/id.hpp"

namespace parlor::dungeon {

enum class Facing : std::uint8_t { up, right, down, left };
constexpr std::array facings{Facing::up, Facing::right, Facing::down, Facing::left};

constexpr TilePos ahead(Facing facing) {
  constexpr std::array<TilePos, 4> steps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  return steps[index(facing)];
}

constexpr Facing opposite(Facing facing) { return facings[(index(facing) + 2) % facings.size()]; }

/// In the order of `facings`.
constexpr std::array<TilePos, 4> beside(TilePos cell) {
  return {cell + ahead(Facing::up), cell + ahead(Facing::right), cell + ahead(Facing::down),
          cell + ahead(Facing::left)};
}

/// An offset that is given as (forward, sideways), on the map.
constexpr TilePos turned(TilePos offset, Facing facing) {
  const TilePos forward = ahead(facing);
  return {forward.x * offset.x - forward.y * offset.y, forward.y * offset.x + forward.x * offset.y};
}

inline Facing facing_toward(TilePos from, TilePos to) {
  const TilePos gap = to - from;
  if (std::abs(gap.x) >= std::abs(gap.y)) return gap.x < 0 ? Facing::left : Facing::right;
  return gap.y < 0 ? Facing::up : Facing::down;
}

inline int steps_between(TilePos a, TilePos b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

/// The circle is half a cell wider than `radius`, which leaves no lone cell at its four ends.
constexpr bool within(TilePos a, TilePos b, int radius) {
  const TilePos gap = a - b;
  return gap.x * gap.x + gap.y * gap.y <= radius * (radius + 1);
}

constexpr TileRect around(TilePos centre, int radius) { return TileRect{centre, centre}.grown(radius); }

constexpr TilePos centre_of(const TileRect& area) {
  return {(area.min.x + area.max.x) / 2, (area.min.y + area.max.y) / 2};
}

/// Some of the cells of a level, a bit each. No cell outside the level is in it.
class CellSet {
 public:
  CellSet() = default;
  explicit CellSet(const TileRect& level)
      : bounds_(level), words_((static_cast<std::size_t>(level.width()) * level.height() + 31) / 32) {}

  [[nodiscard]] const TileRect& bounds() const { return bounds_; }
  [[nodiscard]] bool has(TilePos cell) const {
    return bounds_.contains(cell) && (words_[offset(cell) / 32] & bit(cell)) != 0;
  }
  /// Whether it is new.
  bool add(TilePos cell) {
    if (!bounds_.contains(cell) || has(cell)) return false;
    words_[offset(cell) / 32] |= bit(cell);
    return true;
  }
  void remove(TilePos cell) {
    if (has(cell)) words_[offset(cell) / 32] &= ~bit(cell);
  }

  [[nodiscard]] std::vector<std::uint32_t>& words() { return words_; }
  [[nodiscard]] const std::vector<std::uint32_t>& words() const { return words_; }

  friend bool operator==(const CellSet&, const CellSet&) = default;

 private:
  [[nodiscard]] std::size_t offset(TilePos cell) const {
    return static_cast<std::size_t>(cell.y) * bounds_.width() + cell.x;
  }
  [[nodiscard]] std::uint32_t bit(TilePos cell) const { return 1U << (offset(cell) % 32); }

  TileRect bounds_{{0, 0}, {-1, -1}};
  std::vector<std::uint32_t> words_;
};

/// Whether all the cells between the two are `open`. It is the same both ways, so whoever is seen can see.
bool clear_line(const CellSet& open, TilePos a, TilePos b);

/// The cells that can be seen from `eye`: the open ones on a clear line, and the walls that touch those.
std::vector<TilePos> field_of_view(const CellSet& open, TilePos eye, int radius);

CellSet reachable_from(const CellSet& open, TilePos start);

}  // namespace parlor::dungeon
