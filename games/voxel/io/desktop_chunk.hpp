#pragma once

#include "core/bytes.hpp"
#include "voxel/shared/chunk.hpp"

namespace parlor::voxel {

/// Air for a state that the desktop Cybrion does not have, as it shows one.
BlockId block_of_state(std::int64_t state);

struct DesktopChunk {
  Chunk chunk;
  int unknown_blocks = 0;  ///< Those that became air.
};

/// It throws `Damage`.
DesktopChunk chunk_from_tag(Bytes tag);
/// With `Block::desktop` in place of each block.
Buffer chunk_to_tag(const Chunk& chunk, const Blocks& blocks);

}  // namespace parlor::voxel
