// Which blocks of its box a shape takes.

#pragma once

#include <cstdlib>

#include "voxel/shared/requests.hpp"

namespace parlor::voxel {

/// A line has one block in each layer along the axis on which it is longest.
inline bool is_on_line(BlockPos from, BlockPos to, BlockPos at) {
  const BlockPos way = to - from;
  const int along = std::ranges::max({0, 1, 2}, {}, [&](int axis) { return std::abs(way[axis]); });
  const int steps = std::max(1, std::abs(way[along]));
  const int step = std::abs(at[along] - from[along]);
  return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
    return std::abs(at[axis] - from[axis]) == (2 * std::abs(way[axis]) * step + steps) / (2 * steps);
  });
}

/// For a place in the box between the two corners. Round shapes stretch to touch its sides.
inline bool shape_covers(Shape shape, BlockPos from, BlockPos to, BlockPos at) {
  const BlockBox box = BlockBox::between(from, to);
  const auto from_middle_squared = [&](int axis) {
    const double share = (2.0 * (at[axis] - box.min[axis]) + 1) / box.size()[axis] - 1;
    return share * share;
  };
  switch (shape) {
    case Shape::box: break;
    case Shape::line: return is_on_line(from, to, at);
    case Shape::sphere: return from_middle_squared(0) + from_middle_squared(1) + from_middle_squared(2) <= 1;
    case Shape::cylinder: return from_middle_squared(0) + from_middle_squared(2) <= 1;
    case Shape::walls: return at.x == from.x || at.x == to.x || at.z == from.z || at.z == to.z;
  }
  return true;
}

}  // namespace parlor::voxel
