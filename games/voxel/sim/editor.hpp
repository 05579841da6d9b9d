#pragma once

#include <deque>
#include <set>
#include <vector>

#include "voxel/sim/world.hpp"

namespace parlor::voxel {

/// Applies one player's edits, and holds their clipboard and their undo history.
class Editor {
 public:
  explicit Editor(const Rules& rules) : rules_(&rules) {}

  /// Why the edit cannot be made, whatever the world holds.
  [[nodiscard]] Refusal check(const Edit& edit) const;
  /// The chunks that must be loaded for an edit that has passed `check`.
  [[nodiscard]] std::vector<ChunkPos> chunks_needed(const Edit& edit) const;
  /// Those of them that `apply` would change, once they are loaded.
  [[nodiscard]] std::set<ChunkPos> would_change(const Edit& edit, const World& world) const;
  /// Returns what it changed.
  std::vector<Change> apply(const Edit& edit, World& world);

  [[nodiscard]] bool can_undo() const { return !undo_stack_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_stack_.empty(); }
  [[nodiscard]] BlockPos copied() const { return clipboard_size_; }

 private:
  struct BlockDelta {
    BlockPos at;
    BlockId before{};
    BlockId after{};
  };
  using Step = std::vector<BlockDelta>;

  [[nodiscard]] BlockBox box_of(const BoxEdit& edit) const;
  static void put(World& world, BlockPos at, BlockId block, Step& step);
  Step edit_box(const BoxEdit& edit, World& world);
  Step undo_redo(const UndoRedo& request, World& world);
  void push_undo(Step step);

  const Rules* rules_;
  std::deque<Step> undo_stack_;
  std::deque<Step> redo_stack_;
  BlockPos clipboard_size_;
  std::vector<BlockId> clipboard_;
};

}  // namespace parlor::voxel
