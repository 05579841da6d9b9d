#include "voxel/client/paste_preview.hpp"

namespace parlor::voxel {

namespace {

/// A free place, and the side of the block that it touches.
struct Footing {
  BlockPos at;
  Side side = Side::up;
};

/// With nothing in reach, it is the ground under the end of the ray, or that end itself in a world with none.
Footing footing_of(Point eye, Point direction, const Blocks& blocks, const BlockReader& read) {
  if (const auto target = aim(eye, direction, PastePreview::reach, blocks, read)) {
    if (gives_way(blocks[read(target->block)])) return {target->block};
    return {target->block + step_to(target->side), target->side};
  }
  const BlockPos end = nearest_block(eye + direction * PastePreview::reach);
  for (BlockPos at = end; at.y > world_bottom; --at.y) {
    if (!blocks[read(at + step_to(Side::down))].passable) return {at};
  }
  return {end};
}

}  // namespace

void PastePreview::follow_aim(Point eye, const Stance& stance, const Blocks& blocks,
                              const BlockReader& read) {
  if (moved_by_hand_) return;
  const auto [at, side] = footing_of(eye, direction_of(stance), blocks, read);
  const BlockPos size = clipboard_->size_after(turns_);
  BlockPos corner = at - half_size();
  // It reaches out from the side that is aimed at. On a floor or a ceiling, it also reaches away from the
  // player.
  const Side along = axis_of(side) == 1 ? compass[index(facing_of(stance))] : side;
  for (const Side way : {side, along}) {
    const int axis = axis_of(way);
    corner[axis] = is_positive(way) ? at[axis] : at[axis] - size[axis] + 1;
  }
  middle_ = corner + half_size();
}

void PastePreview::move(Facing looking, int right, int up, int ahead) {
  const BlockPos forward = step_to(compass[index(looking)]);
  moved_by_hand_ = true;
  middle_ = box().min + half_size() +
            BlockPos{forward.x * ahead - forward.z * right, up, forward.z * ahead + forward.x * right};
}

void PastePreview::mirror(Facing looking) {
  // Mirroring east for west reverses a turn. North for south is that and half a turn.
  const bool looks_along_x = axis_of(compass[index(looking)]) == 0;
  mirrored_ = !mirrored_;
  turns_ = ((looks_along_x ? 6 : 4) - turns_) % 4;
}

BlockBox PastePreview::box() const {
  BlockPos corner = middle_ - half_size();
  corner.y = std::min(corner.y, world_top - clipboard_->size.y);
  return clipboard_->box_at(nearest_block(Point::of(corner)), turns_);
}

BlockPos PastePreview::half_size() const {
  const BlockPos size = clipboard_->size_after(turns_);
  return {size.x / 2, 0, size.z / 2};
}

}  // namespace parlor::voxel
