#include "calabash/shared/movement.hpp"

#include <limits>
#include <numbers>

namespace parlor::calabash {

Heading heading_along(Vec2 direction) {
  if (direction == Vec2{}) return {};
  const Vec2 nearest = Angle::of(direction).rounded_to(3).direction();
  return {round_to_int(nearest.x), round_to_int(nearest.y)};
}

FreeCells::FreeCells(const Scene& scene, UnitId walker) : terrain_(scene.terrain) {
  for (const UnitId id : all_units) {
    if (id != walker && scene[id].in_sight()) taken_[cell_number(scene[id].cell())] = true;
  }
}

TilePos FreeCells::free_cell_nearest(Vec2 point) const {
  TilePos best;
  float least = std::numeric_limits<float>::max();
  for (const TilePos cell : field) {
    const float gap = length_squared(centre_of(cell) - point);
    if (gap >= least || !free(cell)) continue;
    least = gap;
    best = cell;
  }
  return best;
}

std::optional<Stride> take_step(TilePos cell, Heading heading, Ticks now, Ticks step_time,
                                const FreeCells& free_cells, float wading) {
  for (const Heading way : {heading, Heading{heading.x, 0}, Heading{0, heading.y}}) {
    if (way == Heading{} || !free_cells.allow(cell, way)) continue;
    const float length = way.x != 0 && way.y != 0 ? std::numbers::sqrt2_v<float> : 1;
    const Ticks time =
        round_to_int(static_cast<float>(step_time) * length * (free_cells.is_water(cell + way) ? wading : 1));
    return Stride{centre_of(cell), cell + way, now, now + time};
  }
  return std::nullopt;
}

TilePos end_of_dodge(TilePos cell, Heading heading, int cells, const FreeCells& free_cells) {
  for (; cells > 0 && free_cells.allow(cell, heading); --cells) cell = cell + heading;
  return cell;
}

}  // namespace parlor::calabash
