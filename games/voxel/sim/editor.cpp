#include "voxel/sim/editor.hpp"

#include <utility>

#include "voxel/sim/box_edits.hpp"

namespace parlor::voxel {

namespace {

/// Null unless it is a box edit with that verb.
const BoxEdit* with_verb(const Edit& edit, BoxEdit::Verb verb) {
  const auto* boxed = std::get_if<BoxEdit>(&edit);
  return boxed != nullptr && boxed->verb == verb ? boxed : nullptr;
}

std::vector<Sign> signs_in(const BlockBox& box, const Community& community) {
  std::vector<Sign> signs;
  for (const auto& [id, sign] : community.signs) {
    if (sign.block == BlockId::air || !box.contains(sign.at)) continue;
    signs.push_back(sign);
    signs.back().at = sign.at - box.min;
  }
  return signs;
}

}  // namespace

std::array<BlockBox, 2> Editor::boxes_of(const BoxEdit& edit) const {
  using enum BoxEdit::Verb;
  const BlockBox box =
      edit.verb == paste ? clipboard_.box_at(edit.from, edit.turns) : BlockBox::between(edit.from, edit.to);
  // The sizes of any other could overflow.
  if (!rules_->allows(box)) return {box, box};
  if (edit.verb == move) return {box, Clipboard{box.size()}.box_at(edit.destination, edit.turns)};
  return {box, edit.verb == stack ? stacked_box(edit) : box};
}

const EditRecord* Editor::reversed_by(const Edit& edit) const {
  const auto* request = std::get_if<UndoRedo>(&edit);
  return request != nullptr ? history.next(*request) : nullptr;
}

Refusal Editor::check(const Edit& edit) const {
  const auto* boxed = std::get_if<BoxEdit>(&edit);
  if (boxed == nullptr) return Refusal::none;
  if (boxed->verb == BoxEdit::Verb::paste && clipboard_.blocks.empty()) return Refusal::nothing_copied;
  const BlockBox written = boxes_of(*boxed)[1];
  if (!rules_->allows(written)) return Refusal::too_large;
  // What fell outside the world would be gone from both places.
  const bool loses_blocks = boxed->verb == BoxEdit::Verb::move && !in_world(written.max);
  return loses_blocks ? Refusal::too_far : Refusal::none;
}

std::vector<ChunkPos> Editor::chunks_needed(const Edit& edit) const {
  if (const EditRecord* record = reversed_by(edit)) return record->chunks;
  if (std::holds_alternative<ApplyRollback>(edit)) return rollback.chunks;
  if (const auto* sign = std::get_if<WriteSign>(&edit)) return {chunk_of(sign->at)};
  std::vector<ChunkPos> chunks;
  const auto add = [&](ChunkPos at) {
    if (std::ranges::count(chunks, at) == 0) chunks.push_back(at);
  };
  if (const auto* action = std::get_if<BlockAction>(&edit))
    BlockBox{action->target, action->target}.grown(touch_radius).for_each_chunk(add);
  if (const auto* boxed = std::get_if<BoxEdit>(&edit)) {
    for (const BlockBox& box : boxes_of(*boxed)) box.grown(box_margin).for_each_chunk(add);
  }
  return chunks;
}

std::vector<Change> Editor::plan_box(const BoxEdit& edit, const World& world) const {
  using enum BoxEdit::Verb;
  const Blocks& blocks = world.blocks();
  const BlockReader read = world.reader();
  switch (edit.verb) {
    case fill:
    case replace: return plan_fill(edit, blocks, read);
    case paste: return plan_paste(edit, clipboard_, blocks, read);
    case move: return plan_move(edit, blocks, read);
    case stack: return plan_stack(edit, blocks, read);
    case hollow: return plan_hollow(boxes_of(edit)[0], blocks, read);
    case copy: break;
  }
  return {};
}

std::vector<Change> Editor::plan_for(const Edit& edit, const World& world) const {
  const Blocks& blocks = world.blocks();
  const BlockReader read = world.reader();
  if (const auto* action = std::get_if<BlockAction>(&edit)) return plan(*action, blocks, read);
  if (const auto* boxed = std::get_if<BoxEdit>(&edit)) return plan_box(*boxed, world);
  if (const EditRecord* record = reversed_by(edit))
    return plan_restore(record->reversal(blocks), blocks, read);
  if (!std::holds_alternative<ApplyRollback>(edit)) return {};
  // What has been built since the preview stays.
  std::vector<Change> changes;
  for (const BlockDelta& delta : rollback.deltas) {
    if (!is_other_build(read(delta.at), delta.before, blocks)) changes.push_back({delta.at, delta.after});
  }
  return plan_restore(changes, blocks, read);
}

bool Editor::meets_others_work(const Edit& edit) const {
  const EditRecord* record = reversed_by(edit);
  return record != nullptr && record->is_overwritten();
}

bool Editor::is_rollback(const Edit& edit) const {
  const EditRecord* record = reversed_by(edit);
  return std::holds_alternative<ApplyRollback>(edit) || (record != nullptr && record->is_rollback);
}

std::optional<BlockBox> Editor::source_of(const Edit& edit) const {
  using enum BoxEdit::Verb;
  if (with_verb(edit, paste) != nullptr) return copied_from_;
  if (with_verb(edit, move) == nullptr && with_verb(edit, stack) == nullptr) return std::nullopt;
  return boxes_of(std::get<BoxEdit>(edit))[0];
}

std::vector<Sign> Editor::signs_carried_by(const Edit& edit, const Community& community) const {
  const BoxEdit* paste = with_verb(edit, BoxEdit::Verb::paste);
  const BoxEdit* boxed = paste != nullptr ? paste : with_verb(edit, BoxEdit::Verb::move);
  if (boxed == nullptr) return {};
  const auto [from, to] = boxes_of(*boxed);
  std::vector<Sign> signs = paste != nullptr ? copied_signs_ : signs_in(from, community);
  for (Sign& sign : signs)
    sign.at = to.min + pasted_offset(*boxed, paste != nullptr ? clipboard_.size : from.size(), sign.at);
  return signs;
}

void Editor::set_clipboard(Clipboard clipboard) {
  clipboard_ = std::move(clipboard);
  copied_from_ = {};
  copied_signs_.clear();
  ++copies_;
}

void Editor::forget(const BlockBox& box) {
  history.forget(box);
  if (copied_from_.overlaps(box)) copied_from_ = {};
}

std::optional<EditRecord> Editor::apply(const Edit& edit, std::span<const Change> changes, EditId id,
                                        World& world) {
  if (const BoxEdit* copy = with_verb(edit, BoxEdit::Verb::copy)) {
    set_clipboard(copy_of(boxes_of(*copy)[0], world.blocks(), world.reader()));
    copied_from_ = boxes_of(*copy)[0];
    copied_signs_ = signs_in(copied_from_, world.info().community);
  }
  std::vector<BlockDelta> deltas;
  deltas.reserve(changes.size());
  for (const BlockReader read = world.reader(); const auto& [at, block] : changes) {
    deltas.push_back({at, read(at), block});
    world.set(at, block);
  }
  std::optional<EditRecord> record;
  if (!deltas.empty()) record.emplace(id, std::move(deltas)).is_rollback = is_rollback(edit);
  if (std::holds_alternative<ApplyRollback>(edit)) rollback = {};

  const auto* action = std::get_if<BlockAction>(&edit);
  // Opening a door is left out of the undo history.
  const bool can_be_undone = action == nullptr || action->verb != BlockAction::Verb::use;
  if (const EditRecord* reversed = reversed_by(edit)) {
    if (record) record->reverses = reversed->id;
    history.step(std::get<UndoRedo>(edit), record);
  } else if (record && can_be_undone) {
    history.add(*record);
  }
  return record;
}

}  // namespace parlor::voxel
