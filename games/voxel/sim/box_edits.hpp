// What the box tools do. They end as placing by hand does: a door has both halves, a torch or a plant has
// something to stand on, and a fence joins its neighbours.
//
// Each function plans on a draft, a dense copy of the box and the blocks next to it. It writes the draft,
// removes what has lost its support or its other half, joins the fences, and returns what differs.

#pragma once

#include <span>
#include <tuple>

#include "voxel/shared/building.hpp"

namespace parlor::voxel {

/// A plan reads nothing further than this from its box.
constexpr int box_margin = 2;

/// Fill or Replace. A block is posed as if the builder had put it on the floor, but Replace keeps the pose of
/// the block that was there. A place where the block could not be put by hand is left as it is.
std::vector<Change> plan_fill(const BoxEdit& edit, const Blocks& blocks, const BlockReader& read);

/// Half a door is left out.
Clipboard copy_of(const BlockBox& box, const Blocks& blocks, const BlockReader& read);
std::vector<Change> plan_paste(const BoxEdit& edit, const Clipboard& clipboard, const Blocks& blocks,
                               const BlockReader& read);

/// Where a paste or a move puts the block that is at `offset` in a clipboard of this size, from its corner.
BlockPos pasted_offset(const BoxEdit& edit, BlockPos size, BlockPos offset);

/// Empties the box and pastes what was in it, as one edit.
std::vector<Change> plan_move(const BoxEdit& edit, const Blocks& blocks, const BlockReader& read);
/// What the copies of a stack take up, beside the original.
BlockBox stacked_box(const BoxEdit& edit);
std::vector<Change> plan_stack(const BoxEdit& edit, const Blocks& blocks, const BlockReader& read);
/// Takes out every block that has solid ones on all six sides, but for the box's outer layer.
std::vector<Change> plan_hollow(const BlockBox& box, const Blocks& blocks, const BlockReader& read);

/// The order of the changes that these functions return.
constexpr auto layer_order(BlockPos at) { return std::tuple(at.y, at.z, at.x); }
/// For undo, redo and rollbacks: these changes, which are in that order and may lie far apart, and the joins
/// of the fences next to them. It needs no draft.
std::vector<Change> plan_restore(std::span<const Change> changes, const Blocks& blocks,
                                 const BlockReader& read);

}  // namespace parlor::voxel
