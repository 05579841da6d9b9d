#include "voxel/client/aim.hpp"

#include <limits>

namespace parlor::voxel {

namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// One box round all of a block's, since a fence's rails or a torch would be hard to hit.
Cuboid outline_of(const Block& block) {
  if (block.form == Form::cross) return {{3, 0, 3}, {13, 13, 13}};
  Cuboid all = block.boxes.front();
  for (const Cuboid& box : block.boxes) {
    all.min = BlockBox::between(all.min, box.min).min;
    all.max = BlockBox::between(all.max, box.max).max;
  }
  return all;
}

std::optional<Target> hit(Point eye, Point direction, double reach, BlockPos at, const Block& block) {
  const Bounds box = Bounds::of(outline_of(block), at);
  double enters = -never;
  double leaves = reach;
  int through = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[axis] == 0) {
      if (eye[axis] < box.min[axis] || eye[axis] > box.max[axis]) return std::nullopt;
      continue;
    }
    const double low = (box.min[axis] - eye[axis]) / direction[axis];
    const double high = (box.max[axis] - eye[axis]) / direction[axis];
    if (std::min(low, high) > enters) {
      enters = std::min(low, high);
      through = axis;
    }
    leaves = std::min(leaves, std::max(low, high));
  }
  if (enters > leaves || enters < 0) return std::nullopt;
  const auto side = static_cast<Side>(2 * through + (direction[through] > 0 ? 1 : 0));
  return Target{at, side, eye.y + direction.y * enters - at.y > 0.5, box};
}

}  // namespace

Point direction_of(const Stance& stance) {
  const Vec2 level = stance.yaw.direction();
  const Vec2 tilt = stance.pitch.direction();
  return {level.y * tilt.x, tilt.y, level.x * tilt.x};
}

Facing facing_of(const Stance& stance) {
  constexpr std::array by_quarter{Facing::south, Facing::east, Facing::north, Facing::west};
  return by_quarter[stance.yaw.rounded_to(2).units >> 14U];
}

std::optional<Target> aim(Point eye, Point direction, double reach, const Blocks& blocks,
                          const BlockReader& read) {
  for (BlockPos at = eye.block();;) {
    const Block& block = blocks[read(at)];
    if (block.form != Form::empty && block.form != Form::water) {
      if (const auto target = hit(eye, direction, reach, at, block)) return target;
    }
    double nearest = never;
    int across = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const double border = at[axis] + (direction[axis] > 0 ? 1 : 0);
      const double distance = direction[axis] == 0 ? never : (border - eye[axis]) / direction[axis];
      if (distance >= nearest) continue;
      nearest = distance;
      across = axis;
    }
    if (nearest > reach) return std::nullopt;
    at[across] += direction[across] > 0 ? 1 : -1;
  }
}

}  // namespace parlor::voxel
