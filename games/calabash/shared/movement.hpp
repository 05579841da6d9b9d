// How a unit walks, on the host and in the client's prediction.

#pragma once

#include <bitset>

#include "calabash/shared/scene.hpp"

namespace parlor::calabash {

/// Toward one of the eight neighbouring cells: each part is -1, 0 or 1. Zero means staying.
using Heading = TilePos;

/// The nearest of the eight.
Heading heading_along(Vec2 direction);

/// The cells that are free for a unit. A hidden unit holds none, or bumping into it would give it away.
class FreeCells {
 public:
  FreeCells(const Scene& scene, UnitId walker);

  [[nodiscard]] bool free(TilePos cell) const { return field.contains(cell) && !taken_[number_of(cell)]; }
  [[nodiscard]] TilePos free_cell_nearest(Vec2 point) const;

 private:
  static constexpr std::size_t number_of(TilePos cell) { return cell.y * field.width() + cell.x; }

  std::bitset<static_cast<std::size_t>(field.width()) * field.height()> taken_;
};

/// The stride that a step from `cell` begins, unless the way is barred. A diagonal step takes longer, and
/// slides along what is in its way.
std::optional<Stride> take_step(TilePos cell, Heading heading, Ticks now, Ticks step_time,
                                const FreeCells& free_cells);

}  // namespace parlor::calabash
