#pragma once

#include <optional>
#include <vector>

#include "voxel/sim/history.hpp"
#include "voxel/sim/rollback.hpp"
#include "voxel/sim/world.hpp"

namespace parlor::voxel {

/// Plans and applies one player's edits, and holds their clipboard and their undo history.
class Editor {
 public:
  explicit Editor(const Rules& rules) : history(rules), rules_(&rules) {}

  /// Why the edit cannot be made, whatever the world holds.
  [[nodiscard]] Refusal check(const Edit& edit) const;
  /// The chunks that must be loaded for an edit that has passed `check`.
  [[nodiscard]] std::vector<ChunkPos> chunks_needed(const Edit& edit) const;
  /// What it would change, once they are loaded.
  [[nodiscard]] std::vector<Change> plan_for(const Edit& edit, const World& world) const;
  /// Whether it is an undo or a redo that somebody else's work is in the way of.
  [[nodiscard]] bool meets_others_work(const Edit& edit) const;
  /// Whether it is a rollback, or undoes or redoes one.
  [[nodiscard]] bool is_rollback(const Edit& edit) const;
  /// Where the blocks that it puts down were taken from. Nothing unless it is a paste, a move or a stack.
  [[nodiscard]] std::optional<BlockBox> source_of(const Edit& edit) const;
  /// The text of the signs that a paste or a move takes along, at their new places.
  [[nodiscard]] std::vector<Sign> signs_carried_by(const Edit& edit, const Community& community) const;
  /// Makes the planned changes. Returns their record, for the others' histories, unless there are none.
  std::optional<EditRecord> apply(const Edit& edit, std::span<const Change> changes, EditId id, World& world);

  [[nodiscard]] const Clipboard& clipboard() const { return clipboard_; }
  /// With blocks from outside the world.
  void set_clipboard(Clipboard clipboard);
  /// Counts the times that the clipboard has been set.
  [[nodiscard]] int copies() const { return copies_; }
  /// For a part of the world that has been made afresh.
  void forget(const BlockBox& box);

  History history;
  RollbackPlan rollback;  ///< As last previewed.

 private:
  /// The box that it reads, and the one that it writes.
  [[nodiscard]] std::array<BlockBox, 2> boxes_of(const BoxEdit& edit) const;
  [[nodiscard]] std::vector<Change> plan_box(const BoxEdit& edit, const World& world) const;
  /// Null unless it is an undo or a redo, and there is something to take back.
  [[nodiscard]] const EditRecord* reversed_by(const Edit& edit) const;

  const Rules* rules_;
  Clipboard clipboard_;
  BlockBox copied_from_;
  std::vector<Sign> copied_signs_;  ///< Their places are from the clipboard's corner.
  int copies_ = 0;
};

}  // namespace parlor::voxel
