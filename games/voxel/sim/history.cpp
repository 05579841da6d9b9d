#include "voxel/sim/history.hpp"

#include <algorithm>
#include <utility>

#include "voxel/sim/box_edits.hpp"

namespace parlor::voxel {

namespace {

auto sort_key(const BlockDelta& delta) { return layer_order(delta.at); }

/// Null if the edit did not change that place.
auto* delta_at(auto& record, BlockPos at) {
  const auto found = std::ranges::lower_bound(record.deltas, sort_key({at}), {}, sort_key);
  return found != record.deltas.end() && found->at == at ? &*found : nullptr;
}

void mark_overwritten(EditRecord& own, const EditRecord& edit, const Blocks& blocks) {
  const auto mark = [&](BlockDelta* mine, const BlockDelta* theirs) {
    if (mine == nullptr || theirs == nullptr || !is_other_build(theirs->before, theirs->after, blocks))
      return;
    if (mine->overwritten_by == EditId::none) {
      mine->overwritten_by = edit.id;
    } else if (mine->overwritten_by == edit.reverses) {
      mine->overwritten_by = EditId::none;
    }
  };
  // Either may be a whole box, so search the longer for each place of the shorter.
  if (own.deltas.size() < edit.deltas.size()) {
    for (BlockDelta& mine : own.deltas) mark(&mine, delta_at(edit, mine.at));
  } else {
    for (const BlockDelta& theirs : edit.deltas) mark(delta_at(own, theirs.at), &theirs);
  }
}

}  // namespace

EditRecord::EditRecord(EditId edit, std::vector<BlockDelta> changed)
    : id(edit), bounds{changed[0].at, changed[0].at}, deltas(std::move(changed)) {
  if (!std::ranges::is_sorted(deltas, {}, sort_key)) std::ranges::sort(deltas, {}, sort_key);
  for (const BlockDelta& delta : deltas)
    bounds = {BlockBox::between(bounds.min, delta.at).min, BlockBox::between(bounds.max, delta.at).max};
  chunks = chunks_around(deltas);
}

std::vector<Change> EditRecord::reversal(const Blocks& blocks) const {
  const auto is_free = [](const BlockDelta* delta) {
    return delta == nullptr || delta->overwritten_by == EditId::none;
  };
  std::vector<Change> changes;
  for (const BlockDelta& delta : deltas) {
    // A door comes back whole, or not at all.
    const auto side = side_of_other_part(blocks[delta.before]);
    if (is_free(&delta) && (!side || is_free(delta_at(*this, delta.at + step_to(*side)))))
      changes.push_back({delta.at, delta.before});
  }
  return changes;
}

bool EditRecord::is_overwritten() const {
  return std::ranges::any_of(deltas,
                             [](const BlockDelta& one) { return one.overwritten_by != EditId::none; });
}

const EditRecord* History::next(UndoRedo request) const {
  const auto& stack = request.redo ? redo_stack_ : undo_stack_;
  return stack.empty() ? nullptr : &stack.back();
}

void History::add(EditRecord record) {
  redo_stack_.clear();
  undo_stack_.push_back(std::move(record));
  std::size_t blocks = 0;
  for (const EditRecord& one : undo_stack_) blocks += one.deltas.size();
  while (undo_stack_.size() > 1 && (std::ssize(undo_stack_) > rules_->history_steps ||
                                    std::cmp_greater(blocks, rules_->history_blocks))) {
    blocks -= undo_stack_.front().deltas.size();
    undo_stack_.pop_front();
  }
}

void History::step(UndoRedo request, std::optional<EditRecord> reversal) {
  (request.redo ? redo_stack_ : undo_stack_).pop_back();
  if (reversal) (request.redo ? undo_stack_ : redo_stack_).push_back(std::move(*reversal));
}

void History::forget(const BlockBox& box) {
  for (auto* stack : {&undo_stack_, &redo_stack_})
    std::erase_if(*stack, [&](const EditRecord& own) { return own.bounds.overlaps(box); });
}

void History::note_edit_by_other(const EditRecord& edit, const Blocks& blocks) {
  for (auto* stack : {&undo_stack_, &redo_stack_}) {
    for (EditRecord& own : *stack) {
      if (own.bounds.overlaps(edit.bounds)) mark_overwritten(own, edit, blocks);
    }
  }
}

}  // namespace parlor::voxel
