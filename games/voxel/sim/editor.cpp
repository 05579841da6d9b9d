#include "voxel/sim/editor.hpp"

#include <utility>

#include "voxel/sim/box_edits.hpp"

namespace parlor::voxel {

namespace {

BlockReader reader_of(const World& world) {
  return [&world](BlockPos at) { return world.at(at); };
}

}  // namespace

BlockBox Editor::box_of(const BoxEdit& edit) const {
  return edit.verb == BoxEdit::Verb::paste ? clipboard_.box_at(edit.from, edit.turns)
                                           : BlockBox::between(edit.from, edit.to);
}

const EditRecord* Editor::reversed_by(const Edit& edit) const {
  const auto* request = std::get_if<UndoRedo>(&edit);
  return request != nullptr ? history.next(*request) : nullptr;
}

Refusal Editor::check(const Edit& edit) const {
  const auto* boxed = std::get_if<BoxEdit>(&edit);
  if (boxed == nullptr) return Refusal::none;
  if (boxed->verb == BoxEdit::Verb::paste && clipboard_.blocks.empty()) return Refusal::nothing_copied;
  return rules_->allows(box_of(*boxed)) ? Refusal::none : Refusal::too_large;
}

std::vector<ChunkPos> Editor::chunks_needed(const Edit& edit) const {
  std::vector<ChunkPos> chunks;
  const auto add = [&](ChunkPos at) { chunks.push_back(at); };
  if (const auto* action = std::get_if<BlockAction>(&edit))
    BlockBox{action->target, action->target}.grown(touch_radius).for_each_chunk(add);
  if (const auto* boxed = std::get_if<BoxEdit>(&edit)) box_of(*boxed).grown(box_margin).for_each_chunk(add);
  if (const EditRecord* record = reversed_by(edit)) record->bounds.grown(box_margin).for_each_chunk(add);
  return chunks;
}

std::vector<Change> Editor::plan_for(const Edit& edit, const World& world) const {
  const Blocks& blocks = world.blocks();
  const BlockReader read = reader_of(world);
  if (const auto* action = std::get_if<BlockAction>(&edit)) return plan(*action, blocks, read);
  if (const EditRecord* record = reversed_by(edit))
    return plan_restore(record->reversal(blocks), record->bounds, blocks, read);
  const auto* boxed = std::get_if<BoxEdit>(&edit);
  if (boxed == nullptr || boxed->verb == BoxEdit::Verb::copy) return {};
  return boxed->verb == BoxEdit::Verb::paste ? plan_paste(*boxed, clipboard_, blocks, read)
                                             : plan_fill(*boxed, blocks, read);
}

bool Editor::meets_others_work(const Edit& edit) const {
  const EditRecord* record = reversed_by(edit);
  return record != nullptr && record->is_overwritten();
}

std::optional<EditRecord> Editor::apply(const Edit& edit, std::span<const Change> changes, EditId id,
                                        World& world) {
  if (const auto* boxed = std::get_if<BoxEdit>(&edit);
      boxed != nullptr && boxed->verb == BoxEdit::Verb::copy) {
    clipboard_ = copy_of(box_of(*boxed), world.blocks(), reader_of(world));
    ++copies_;
  }
  std::vector<BlockDelta> deltas;
  deltas.reserve(changes.size());
  for (const auto& [at, block] : changes) {
    deltas.push_back({at, world.at(at), block});
    world.set(at, block);
  }
  std::optional<EditRecord> record;
  if (!deltas.empty()) record.emplace(id, std::move(deltas));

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
