// What breaking, placing or using a block does. The host runs this, and a page predicts with it.

#pragma once

#include <functional>

#include "voxel/shared/messages.hpp"

namespace parlor::voxel {

/// Air outside the world.
using BlockReader = std::function<BlockId(BlockPos)>;

/// An action reads and changes nothing further than this from its target.
constexpr int touch_radius = 3;

/// Empty if it does nothing. It has at most one change for a place.
std::vector<Change> plan(const BlockAction& touch, const Blocks& blocks, const BlockReader& read);

// The parts of those rules that the box tools follow too.

/// Walls and panes count as fences.
inline bool is_fence(const Block& block) { return block.has(Trait::joins_east); }
/// Whether another block may be put in its place.
inline bool gives_way(const Block& block) {
  return block.form == Form::empty || block.form == Form::water || block.form == Form::cross;
}
/// The side on which it needs a block, if it does.
std::optional<Side> support_of(const Block& block);
/// For half of a door, the side on which the other half belongs.
std::optional<Side> side_of_other_part(const Block& block);
/// Where the other half is, if there is a whole door at the place.
std::optional<BlockPos> other_part(BlockPos at, const Blocks& blocks, const BlockReader& read);
/// The action's item, as it is when put on that side of a block.
BlockId posed(const BlockAction& touch, Side side, const Blocks& blocks);
/// The block that is at a place, joined to what is round it if it is a fence.
BlockId joined(BlockPos at, const Blocks& blocks, const BlockReader& read);

/// The block after 0 to 3 quarter turns to the right, as seen from above: east becomes south.
BlockId rotated(BlockId id, int turns, const Blocks& blocks);
/// The block's mirror image, with east and west exchanged.
BlockId mirrored(BlockId id, const Blocks& blocks);

}  // namespace parlor::voxel
