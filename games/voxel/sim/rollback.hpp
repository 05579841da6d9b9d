// Reading a world's history, and planning how to take part of it back.
//
// A rollback works on one chunk at a time. It starts from the stored chunk, and goes through the chosen edits
// from the newest to the oldest. Wherever the chunk has what an edit left, it puts back what was there
// before. So what others have built over since stays. The plan is the difference that this makes.

#pragma once

#include "voxel/shared/terrain/generator.hpp"
#include "voxel/sim/world_history.hpp"

namespace parlor::voxel {

struct RollbackPlan {
  static constexpr std::size_t max_chunks = 512;
  static constexpr std::size_t max_blocks = 1'000'000;

  std::vector<BlockDelta> deltas;  ///< In `layer_order`.
  std::vector<ChunkPos> chunks;  ///< That making it needs.
  bool is_partial = false;  ///< It stopped at a limit, and the same request will go on from there.
};

struct BlockEvent {
  RecordId by{};
  std::int64_t time = 0;
  BlockId before{};
  BlockId after{};
};

// These run in a job.

RollbackPlan plan_rollback(const PreviewRollback& request, WorldHistory& history, const Generator& generator,
                           const Blocks& blocks);
/// The last 20, newest first.
std::vector<BlockEvent> events_at(BlockPos at, WorldHistory& history);

}  // namespace parlor::voxel
