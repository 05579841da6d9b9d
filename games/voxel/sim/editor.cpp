#include "voxel/sim/editor.hpp"

#include <ranges>
#include <utility>

#include "voxel/shared/building.hpp"

namespace parlor::voxel {

namespace {

/// Whether a fill or a replacement puts its block in place of the one at this position.
bool covers(const BoxEdit& edit, const World& world, BlockPos at) {
  const Blocks& blocks = world.blocks();
  return edit.verb == BoxEdit::Verb::fill || blocks[world.at(at)].item == blocks[edit.replaced].item;
}

}  // namespace

BlockBox Editor::box_of(const BoxEdit& edit) const {
  if (edit.verb != BoxEdit::Verb::paste) return BlockBox::between(edit.from, edit.to);
  return {edit.from, edit.from + clipboard_size_ - BlockPos{1, 1, 1}};
}

Refusal Editor::check(const Edit& edit) const {
  const auto* boxed = std::get_if<BoxEdit>(&edit);
  if (boxed == nullptr) return Refusal::none;
  if (boxed->verb == BoxEdit::Verb::paste && clipboard_.empty()) return Refusal::nothing_copied;
  return rules_->allows(box_of(*boxed)) ? Refusal::none : Refusal::too_large;
}

std::vector<ChunkPos> Editor::chunks_needed(const Edit& edit) const {
  std::vector<ChunkPos> chunks;
  const auto add = [&](ChunkPos at) {
    if (chunks.empty() || (chunks.back() != at && std::ranges::count(chunks, at) == 0)) chunks.push_back(at);
  };
  if (const auto* touch = std::get_if<BlockAction>(&edit))
    BlockBox{touch->target, touch->target}.grown(touch_radius).for_each_chunk(add);
  if (const auto* boxed = std::get_if<BoxEdit>(&edit)) box_of(*boxed).grown(1).for_each_chunk(add);
  if (const auto* request = std::get_if<UndoRedo>(&edit);
      request != nullptr && (request->redo ? can_redo() : can_undo())) {
    for (const BlockDelta& delta : (request->redo ? redo_stack_ : undo_stack_).back())
      add(chunk_of(delta.at));
  }
  return chunks;
}

std::set<ChunkPos> Editor::would_change(const Edit& edit, const World& world) const {
  std::set<ChunkPos> chunks;
  const auto note = [&](BlockPos at, BlockId block) {
    if (in_world(at) && world.at(at) != block) chunks.insert(chunk_of(at));
  };
  if (const auto* touch = std::get_if<BlockAction>(&edit)) {
    for (const auto& [at, block] :
         plan(*touch, world.blocks(), [&](BlockPos place) { return world.at(place); }))
      note(at, block);
  } else if (const auto* boxed = std::get_if<BoxEdit>(&edit); boxed == nullptr) {
    const std::vector<ChunkPos> affected = chunks_needed(edit);
    chunks.insert(affected.begin(), affected.end());
  } else if (boxed->verb == BoxEdit::Verb::paste) {
    box_of(*boxed).for_each([&, next = clipboard_.begin()](BlockPos at) mutable { note(at, *next++); });
  } else if (boxed->verb != BoxEdit::Verb::copy) {
    box_of(*boxed).for_each([&](BlockPos at) {
      if (covers(*boxed, world, at)) note(at, boxed->block);
    });
  }
  return chunks;
}

std::vector<Change> Editor::apply(const Edit& edit, World& world) {
  Step step;
  if (const auto* touch = std::get_if<BlockAction>(&edit)) {
    for (const auto& [at, block] :
         plan(*touch, world.blocks(), [&](BlockPos place) { return world.at(place); }))
      put(world, at, block, step);
    // Opening a door is left out of the undo history.
    if (touch->verb != BlockAction::Verb::use) push_undo(step);
  } else if (const auto* boxed = std::get_if<BoxEdit>(&edit)) {
    step = edit_box(*boxed, world);
    push_undo(step);
  } else {
    step = undo_redo(std::get<UndoRedo>(edit), world);
  }
  std::vector<Change> changes;
  changes.reserve(step.size());
  for (const BlockDelta& delta : step) changes.push_back({delta.at, delta.after});
  return changes;
}

void Editor::put(World& world, BlockPos at, BlockId block, Step& step) {
  const BlockId before = world.at(at);
  if (before == block || !in_world(at)) return;
  world.set(at, block);
  step.push_back({at, before, block});
}

Editor::Step Editor::edit_box(const BoxEdit& edit, World& world) {
  const Blocks& blocks = world.blocks();
  const BlockBox box = box_of(edit);
  Step step;
  if (edit.verb == BoxEdit::Verb::copy) {
    clipboard_size_ = box.size();
    clipboard_.clear();
    box.for_each([&](BlockPos at) { clipboard_.push_back(world.at(at)); });
  } else if (edit.verb == BoxEdit::Verb::paste) {
    box.for_each([&, next = clipboard_.begin()](BlockPos at) mutable { put(world, at, *next++, step); });
  } else {
    box.for_each([&](BlockPos at) {
      if (covers(edit, world, at)) put(world, at, edit.block, step);
    });
    const BlockReader read = [&](BlockPos at) { return world.at(at); };
    if (blocks[edit.block].has(Trait::joins_east))
      box.for_each([&](BlockPos at) { put(world, at, joined(at, blocks, read), step); });
  }
  return step;
}

/// A block that somebody has changed since is left as they made it.
Editor::Step Editor::undo_redo(const UndoRedo& request, World& world) {
  auto& from = request.redo ? redo_stack_ : undo_stack_;
  Step back;
  if (from.empty()) return back;
  for (const auto& [at, before, after] : std::views::reverse(from.back())) {
    if (world.blocks()[world.at(at)].item == world.blocks()[after].item) put(world, at, before, back);
  }
  from.pop_back();
  (request.redo ? undo_stack_ : redo_stack_).push_back(back);
  return back;
}

void Editor::push_undo(Step step) {
  if (step.empty()) return;
  redo_stack_.clear();
  undo_stack_.push_back(std::move(step));
  std::size_t blocks = 0;
  for (const Step& one : undo_stack_) blocks += one.size();
  while (undo_stack_.size() > 1 && (std::ssize(undo_stack_) > rules_->history_steps ||
                                    std::cmp_greater(blocks, rules_->history_blocks))) {
    blocks -= undo_stack_.front().size();
    undo_stack_.pop_front();
  }
}

}  // namespace parlor::voxel
