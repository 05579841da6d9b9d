#pragma once

#include <deque>
#include <set>
#include <vector>

#include "voxel/sim/world.hpp"

namespace parlor::voxel {

/// One player's edits: what they have copied, and what they can undo.
class Workbench {
 public:
  explicit Workbench(const Rules& rules) : rules_(&rules) {}

  /// Why the edit cannot be made, whatever the world holds.
  [[nodiscard]] Refusal check(const Edit& edit) const;
  /// The chunks that must be here for an edit that has passed `check`.
  [[nodiscard]] std::vector<ChunkPos> needs(const Edit& edit) const;
  /// Those of them that `apply` would change, once they are here.
  [[nodiscard]] std::set<ChunkPos> would_change(const Edit& edit, const World& world) const;
  /// Returns what it changed.
  std::vector<Change> apply(const Edit& edit, World& world);

  [[nodiscard]] bool can_undo() const { return !done_.empty(); }
  [[nodiscard]] bool can_redo() const { return !undone_.empty(); }
  [[nodiscard]] BlockPos copied() const { return copied_size_; }

 private:
  struct Swap {
    BlockPos at;
    BlockId before{};
    BlockId after{};
  };
  using Step = std::vector<Swap>;

  [[nodiscard]] BlockBox box_of(const BoxEdit& edit) const;
  static void put(World& world, BlockPos at, BlockId block, Step& step);
  Step edit_box(const BoxEdit& edit, World& world);
  Step undo_redo(const UndoRedo& way, World& world);
  void remember(Step step);

  const Rules* rules_;
  std::deque<Step> done_;
  std::deque<Step> undone_;
  BlockPos copied_size_;
  std::vector<BlockId> copied_;
};

}  // namespace parlor::voxel
