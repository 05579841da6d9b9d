#include "voxel/sim/block_delta.hpp"

#include <set>
#include <utility>

#include "voxel/sim/box_edits.hpp"

namespace parlor::voxel {

bool is_other_build(BlockId one, BlockId other, const Blocks& blocks) {
  const auto is_empty = [&](BlockId id) { return id == BlockId::air || is_flowing(blocks[id]); };
  if (one == other || (is_empty(one) && is_empty(other))) return false;
  const auto differs = [&](Trait trait) { return blocks[one][trait] != blocks[other][trait]; };
  return blocks[one].item != blocks[other].item ||
         std::ranges::any_of(std::array{Trait::axis, Trait::face, Trait::half, Trait::part}, differs);
}

std::vector<ChunkPos> chunks_around(std::span<const BlockDelta> deltas) {
  std::set<ChunkPos> chunks;
  std::optional<std::pair<ChunkPos, ChunkPos>> last;
  for (const BlockDelta& delta : deltas) {
    const BlockBox near = BlockBox{delta.at, delta.at}.grown(box_margin);
    const std::pair corners{chunk_of(near.min), chunk_of(near.max)};
    if (std::exchange(last, corners) != corners) near.for_each_chunk([&](ChunkPos at) { chunks.insert(at); });
  }
  return {chunks.begin(), chunks.end()};
}

}  // namespace parlor::voxel
