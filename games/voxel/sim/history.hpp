// One player's undo and redo, in a world that others edit too.
//
// Undo must leave alone whatever somebody else has built since, even if it is the same block. So every edit
// has an id, and is shown to everybody else's history, where it marks the places that it has overwritten.
// Undoing that edit takes its marks off again.

#pragma once

#include <deque>
#include <vector>

#include "voxel/shared/messages.hpp"
#include "voxel/sim/block_delta.hpp"

namespace parlor::voxel {

/// What one edit changed.
struct EditRecord {
  /// There must be at least one delta, and at most one for a place.
  EditRecord(EditId edit, std::vector<BlockDelta> changed);

  /// The changes that take it back, less the places that have been overwritten.
  [[nodiscard]] std::vector<Change> reversal(const Blocks& blocks) const;
  [[nodiscard]] bool is_overwritten() const;

  EditId id;
  EditId reverses = EditId::none;  ///< For an undo or a redo.
  BlockBox bounds;
  std::vector<BlockDelta> deltas;  ///< By y, then z, then x.
  std::vector<ChunkPos> chunks;  ///< That taking it back needs.
  bool is_rollback = false;  ///< Or the undoing of one. Plots do not hold these back.
};

class History {
 public:
  explicit History(const Rules& rules) : rules_(&rules) {}

  /// The edit that the request would take back, or null.
  [[nodiscard]] const EditRecord* next(UndoRedo request) const;
  /// Adds a new edit of this player's. Nothing is then left to redo.
  void add(EditRecord record);
  /// Drops `next(request)`. What taking it back has changed, if anything, can be taken back in turn.
  void step(UndoRedo request, std::optional<EditRecord> reversal);
  void note_edit_by_other(const EditRecord& edit, const Blocks& blocks);
  /// Drops the edits that reach into the box.
  void forget(const BlockBox& box);

 private:
  const Rules* rules_;
  std::deque<EditRecord> undo_stack_;
  std::deque<EditRecord> redo_stack_;
};

}  // namespace parlor::voxel
