// How a unit walks, on the host and in the client's prediction.

#pragma once

#include <bitset>

#include "calabash/shared/scene.hpp"

namespace parlor::calabash {

/// Toward one of the eight neighbouring cells: each part is -1, 0 or 1. Zero means staying.
using Heading = TilePos;

/// The nearest of the eight.
Heading heading_along(Vec2 direction);

/// The cells that are free for a unit. An unseen unit holds none, or bumping into it would give it away.
class FreeCells {
 public:
  FreeCells(const Scene& scene, UnitId walker);

  [[nodiscard]] bool free(TilePos cell) const {
    return field.contains(cell) && !taken_[cell_number(cell)] && !is_solid(terrain_[cell]);
  }
  /// Nobody squeezes between two corners of cover.
  [[nodiscard]] bool allow(TilePos from, Heading way) const {
    return free(from + way) &&
           !(is_solid(terrain_[from + Heading{way.x, 0}]) && is_solid(terrain_[from + Heading{0, way.y}]));
  }
  [[nodiscard]] bool is_water(TilePos cell) const { return terrain_[cell] == Tile::water; }
  [[nodiscard]] TilePos free_cell_nearest(Vec2 point) const;

 private:
  const Terrain& terrain_;
  std::bitset<cell_count> taken_;
};

/// The stride that a step from `cell` begins, unless the way is barred. A diagonal step takes longer, and
/// slides along what is in its way. A step into water takes `wading` times as long.
std::optional<Stride> take_step(TilePos cell, Heading heading, Ticks now, Ticks step_time,
                                const FreeCells& free_cells, float wading = 1);

/// Where a dodge from `cell` ends: `cells` away, or before what is in its way.
TilePos end_of_dodge(TilePos cell, Heading heading, int cells, const FreeCells& free_cells);

}  // namespace parlor::calabash
