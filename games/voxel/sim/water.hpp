// Flowing water, as a cellular automaton that looks only at the cells next to a change.
//
// A block of water is a source. An empty cell with water above it is full, at level 8. Any other is one level
// below its highest neighbour that can spread: a source, or flowing water that lies on something solid. No
// source is ever made, and nothing is washed away, so the flowing water at rest depends only on the blocks
// that people have placed. Taking those back takes the flood back too.
//
// The cells that are woken during one wave are looked at in the next. A wave takes at least a quarter of a
// second, and as many more steps as the budget makes it.

#pragma once

#include <deque>

#include "voxel/sim/world.hpp"

namespace parlor::voxel {

class Water {
 public:
  /// Whether water may pass sideways between two cells.
  using Boundary = std::function<bool(BlockPos from, BlockPos to)>;

  Water(World& world, int cells_per_step, Boundary may_flow);

  /// After somebody has changed these blocks.
  void disturb(std::span<const Change> changes);
  /// Wakes the flowing water in chunks where it had not come to rest when the world was last open.
  void resume(std::span<const ChunkPos> chunks) { to_resume_.insert(chunks.begin(), chunks.end()); }
  /// Changes the world, and returns what it changed.
  std::vector<Change> step();
  [[nodiscard]] std::vector<ChunkPos> unsettled() const;

 private:
  /// What a block is to the automaton. Between `dry` and `source` are the levels.
  enum Cell : std::uint8_t { dry, full = 8, source, solid };

  [[nodiscard]] Cell cell_of(BlockId block) const { return cells_[index(block)]; }
  void wake(BlockPos at);
  void wake_around(BlockPos at);
  void resume_one_chunk();
  [[nodiscard]] World::LoadState require_around(BlockPos at);
  [[nodiscard]] int level_due(BlockPos at) const;

  World& world_;
  int cells_per_step_;
  Boundary may_flow_;
  std::vector<Cell> cells_;  ///< By block.
  std::array<BlockId, full + 1> blocks_{};  ///< By level.
  std::deque<BlockPos> wave_;
  std::set<BlockPos> woken_;
  std::map<ChunkPos, int> awake_in_;  ///< How many cells of the wave and the next each chunk has.
  std::set<ChunkPos> to_resume_;
  int steps_in_wave_ = 0;
};

}  // namespace parlor::voxel
