#pragma once

#include <optional>
#include <vector>

#include "voxel/sim/history.hpp"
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
  /// Makes the planned changes. Returns their record, for the others' histories, unless there are none.
  std::optional<EditRecord> apply(const Edit& edit, std::span<const Change> changes, EditId id, World& world);

  [[nodiscard]] const Clipboard& clipboard() const { return clipboard_; }
  /// Counts the times that the clipboard has been set.
  [[nodiscard]] int copies() const { return copies_; }

  History history;

 private:
  [[nodiscard]] BlockBox box_of(const BoxEdit& edit) const;
  /// Null unless it is an undo or a redo, and there is something to take back.
  [[nodiscard]] const EditRecord* reversed_by(const Edit& edit) const;

  const Rules* rules_;
  Clipboard clipboard_;
  int copies_ = 0;
};

}  // namespace parlor::voxel
