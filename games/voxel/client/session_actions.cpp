#include "voxel/client/session.hpp"

namespace parlor::voxel {

namespace {

/// With nothing in reach, a corner is marked in the air this far ahead.
constexpr double air_mark_distance = 4;

}  // namespace

void Session::send_edit(const Edit& edit, std::vector<Change> expected) {
  // The host measures reach from where it last heard that the player is.
  report_position();
  std::visit([this](const auto& one) { send(one); }, edit);
  show(expected);
  chunk_cache_.predict(std::move(expected));
  meshes_.redo(chunk_cache_.take_changed());
}

void Session::touch(BlockAction::Verb verb) {
  if (!self().builds && verb != BlockAction::Verb::use) {
    frame_events_.refusal = Refusal::visitor;
    return;
  }
  const BlockAction touch{
      verb, target_->block, target_->side, target_->upper_half, facing_of(walker_.stance), held()};
  std::vector<Change> changes = plan(touch, blocks(), read_);
  const auto is_in_the_way = [&](const Change& change) {
    const Block& block = blocks()[change.block];
    const auto overlaps = [&](const Cuboid& box) {
      return Bounds::of(box, change.at).overlaps(walker_.bounds());
    };
    return verb == BlockAction::Verb::place && !block.passable && std::ranges::any_of(block.boxes, overlaps);
  };
  if (!changes.empty() && std::ranges::none_of(changes, is_in_the_way)) send_edit(touch, std::move(changes));
}

void Session::remove() {
  if (target_) touch(BlockAction::Verb::remove);
}

void Session::place(bool force) {
  if (target_)
    touch(!force && blocks()[chunk_cache_.at(target_->block)].has(Trait::open) ? BlockAction::Verb::use
                                                                               : BlockAction::Verb::place);
}

void Session::pick() {
  if (!target_) return;
  const BlockId item = blocks()[chunk_cache_.at(target_->block)].item;
  const auto known =
      static_cast<std::size_t>(std::ranges::find(player_data_.hotbar, item) - player_data_.hotbar.begin());
  known < hotbar_slots ? choose_slot(static_cast<int>(known)) : hold(item);
}

void Session::hold(BlockId block) {
  if (!blocks().has(block)) return;
  player_data_.hotbar[slot_] = block;
  send(player_data_);
}

void Session::choose_slot(int slot) {
  constexpr int count = hotbar_slots;
  slot_ = static_cast<std::size_t>((slot % count + count) % count);
}

BlockPos Session::pointed_at() const {
  return target_ ? target_->block
                 : nearest_block(walker_.eye() + direction_of(walker_.stance) * air_mark_distance);
}

void Session::mark_corner() {
  if (marks_.size() == 2) marks_.clear();
  marks_.push_back(pointed_at());
}

std::optional<BlockBox> Session::selection() const {
  if (marks_.empty()) return std::nullopt;
  return BlockBox::between(marks_[0], marks_.size() == 2 ? marks_[1] : pointed_at());
}

void Session::edit_box(BoxEdit::Verb verb, BlockId block) {
  const BlockId replaced = target_ ? chunk_cache_.at(target_->block) : BlockId::air;
  if (const auto box = selection())
    send_edit(BoxEdit{verb, box->min, box->max, block, replaced, facing_of(walker_.stance)});
}

void Session::paste() {
  if (const PastePreview* shown = paste_preview()) {
    const BlockPos corner = shown->box().min;
    send_edit(BoxEdit{.verb = BoxEdit::Verb::paste, .from = corner, .to = corner, .turns = shown->turns()});
    cancel_paste();
  } else if (!self().builds) {
    frame_events_.refusal = Refusal::visitor;
  } else if (copies_ == 0 && chunk_cache_.edits_unanswered() == 0) {
    frame_events_.refusal = Refusal::nothing_copied;
  } else if (has_arrived()) {
    preview_.emplace(clipboard_);
    aim_paste();
  }
}

void Session::turn_paste() {
  if (preview_) preview_->turn();
  aim_paste();
}

void Session::move_paste(int right, int up, int ahead) {
  if (paste_preview() != nullptr) preview_->move(facing_of(walker_.stance), right, up, ahead);
}

void Session::aim_paste() {
  if (preview_ && has_arrived()) preview_->follow_aim(walker_.eye(), walker_.stance, blocks(), read_);
}

}  // namespace parlor::voxel
