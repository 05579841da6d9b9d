// What breaking, placing or using a block does. The host runs this, and a page predicts with it.

#pragma once

#include <functional>

#include "voxel/shared/messages.hpp"

namespace parlor::voxel {

/// Air outside the world.
using BlockReader = std::function<BlockId(BlockPos)>;

/// An action reads and changes nothing further than this from its target.
constexpr int touch_radius = 3;

/// Empty if it does nothing. A later change to a place overrides an earlier one.
std::vector<Change> plan(const BlockAction& touch, const Blocks& blocks, const BlockReader& read);

/// The block that is at a place, joined to what is round it if it is a fence.
BlockId joined(BlockPos at, const Blocks& blocks, const BlockReader& read);

}  // namespace parlor::voxel
