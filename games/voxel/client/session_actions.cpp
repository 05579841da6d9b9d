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
  if (changes.empty() || std::ranges::any_of(changes, is_in_the_way)) return;
  if (blocks()[changes[0].block].writable) frame_events_.sign = changes[0].at;
  send_edit(touch, std::move(changes));
}

void Session::remove() {
  if (target_) touch(BlockAction::Verb::remove);
}

void Session::place(bool force) {
  if (!target_) return;
  const Block& touched = blocks()[chunk_cache_.at(target_->block)];
  if (!force && touched.writable && self().builds) {
    frame_events_.sign = target_->block;
  } else {
    touch(!force && touched.has(Trait::open) ? BlockAction::Verb::use : BlockAction::Verb::place);
  }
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

void Session::edit_box(BoxEdit::Verb verb, BlockId block, Shape shape) {
  if (marks_.empty()) return;
  if (verb == BoxEdit::Verb::copy) cancel_paste();
  send_edit(BoxEdit{.verb = verb,
                    .from = marks_[0],
                    .to = marks_.size() == 2 ? marks_[1] : pointed_at(),
                    .block = block,
                    .replaced = target_ ? chunk_cache_.at(target_->block) : BlockId::air,
                    .looking = facing_of(walker_.stance),
                    .shape = shape});
}

void Session::stack(int count) {
  constexpr float steep = 50;
  const float pitch = walker_.stance.pitch.signed_degrees();
  const Side level = compass[index(facing_of(walker_.stance))];
  if (const auto box = selection())
    send_edit(BoxEdit{.verb = BoxEdit::Verb::stack,
                      .from = box->min,
                      .to = box->max,
                      .direction = std::abs(pitch) < steep ? level
                                   : pitch > 0             ? Side::up
                                                           : Side::down,
                      .count = std::clamp(count, 1, BoxEdit::max_count)});
}

void Session::begin_move() {
  edit_box(BoxEdit::Verb::copy, {});
  moved_box_ = selection();
  previews_next_copy_ = moved_box_ && rules().allows(*moved_box_);
  if (!previews_next_copy_) moved_box_.reset();
}

void Session::load_clip(std::string document) {
  cancel_paste();
  send(LoadClip{std::move(document)});
  previews_next_copy_ = true;
}

void Session::paste() {
  if (const PastePreview* shown = paste_preview()) {
    const BlockPos corner = shown->box().min;
    const BlockBox source = moved_box_.value_or(BlockBox{corner, corner});
    send_edit(BoxEdit{.verb = moved_box_ ? BoxEdit::Verb::move : BoxEdit::Verb::paste,
                      .from = source.min,
                      .to = source.max,
                      .turns = shown->turns(),
                      .mirrored = shown->mirrored(),
                      .destination = corner});
    if (moved_box_) marks_ = {corner, shown->box().max};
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

void Session::mirror_paste() {
  if (preview_) preview_->mirror(facing_of(walker_.stance));
}

void Session::move_paste(int right, int up, int ahead) {
  if (paste_preview() != nullptr) preview_->move(facing_of(walker_.stance), right, up, ahead);
}

void Session::aim_paste() {
  if (preview_ && has_arrived()) preview_->follow_aim(walker_.eye(), walker_.stance, blocks(), read_);
}

}  // namespace parlor::voxel
