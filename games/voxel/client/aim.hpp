// Ray casting through the block grid. The ray visits blocks in order, each time crossing whichever of the
// three cell borders ahead is nearest, and is tested against each block's bounding box by the slab method.

#pragma once

#include <optional>

#include "voxel/client/walker.hpp"

namespace parlor::voxel {

struct Target {
  BlockPos block;
  Side side = Side::up;
  bool upper_half = false;
  Bounds outline;
};

Point direction_of(const Stance& stance);
Facing facing_of(const Stance& stance);

/// The first block within `reach`, other than water.
std::optional<Target> aim(Point eye, Point direction, double reach, const Blocks& blocks,
                          const BlockReader& read);

}  // namespace parlor::voxel
