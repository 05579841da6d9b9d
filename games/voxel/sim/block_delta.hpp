#pragma once

#include <span>
#include <vector>

#include "voxel/shared/blocks.hpp"

namespace parlor::voxel {

enum class EditId : std::uint32_t { none };

struct BlockDelta {
  BlockPos at;
  BlockId before{};
  BlockId after{};
  EditId overwritten_by = EditId::none;  ///< The first edit by somebody else to have changed the place since.
};

/// Whether the two differ by more than an opened door, a fence's joins or flowing water.
bool is_other_build(BlockId one, BlockId other, const Blocks& blocks);

/// The chunks that changing these places reads or writes.
std::vector<ChunkPos> chunks_around(std::span<const BlockDelta> deltas);

}  // namespace parlor::voxel
