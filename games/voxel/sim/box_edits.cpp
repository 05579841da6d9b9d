#include "voxel/sim/box_edits.hpp"

#include <map>
#include <set>
#include <utility>

#include "voxel/shared/shapes.hpp"

namespace parlor::voxel {

namespace {

class Draft {
 public:
  Draft(const BlockBox& box, const Blocks& blocks, const BlockReader& read)
      : area_(box.grown(1)), blocks_(blocks), read_(read) {
    cells_.reserve(area_.volume());
    area_.for_each([this](BlockPos at) {
      const BlockId block = read_(at);
      cells_.push_back({block, block});
    });
  }

  [[nodiscard]] BlockId get(BlockPos at) const { return area_.contains(at) ? cell(at).after : read_(at); }
  /// These two take a place in the box, or next to it.
  [[nodiscard]] bool is_written(BlockPos at) const { return cell(at).written; }
  void put(BlockPos at, BlockId block) {
    if (in_world(at)) cells_[area_.index_of(at)] = {cell(at).before, block, true};
  }

  /// What was loose before the edit is left alone: a world from the desktop may have floating plants.
  void remove_loose_blocks() {
    const BlockReader read = [this](BlockPos at) { return get(at); };
    area_.for_each([&](BlockPos at) {
      const Block& block = blocks_[cell(at).after];
      const bool is_door = block.has(Trait::part);
      const auto side = is_door ? side_of_other_part(block) : support_of(block);
      if (!side) return;
      const BlockPos holder = at + step_to(*side);
      const bool loose = is_door ? !other_part(at, blocks_, read) : blocks_[get(holder)].passable;
      if (loose && (is_changed(at) || is_changed(holder))) put(at, BlockId::air);
    });
  }

  /// Joins the fences, and returns what differs from the world.
  std::vector<Change> finish() {
    const BlockReader read = [this](BlockPos at) { return get(at); };
    std::vector<Change> changes;
    area_.for_each([&](BlockPos at) {
      const auto is_changed_toward = [&](Side side) { return is_changed(at + step_to(side)); };
      BlockId block = cell(at).after;
      if (is_fence(blocks_[block]) && (is_changed(at) || std::ranges::any_of(compass, is_changed_toward)))
        block = joined(at, blocks_, read);
      if (block != cell(at).before) changes.push_back({at, block});
    });
    return changes;
  }

 private:
  struct Cell {
    BlockId before{};
    BlockId after{};
    bool written = false;
  };

  [[nodiscard]] const Cell& cell(BlockPos at) const { return cells_[area_.index_of(at)]; }
  [[nodiscard]] bool is_changed(BlockPos at) const {
    return area_.contains(at) && cell(at).before != cell(at).after;
  }

  BlockBox area_;
  const Blocks& blocks_;
  const BlockReader& read_;
  std::vector<Cell> cells_;
};

/// Finding a block's other poses is a search, and a box has few kinds of block.
auto memoised(auto pose) {
  return [pose, known = std::map<BlockId, BlockId>()](BlockId block) mutable {
    const auto [entry, is_new] = known.try_emplace(block);
    if (is_new) entry->second = pose(block);
    return entry->second;
  };
}

class Filler {
 public:
  Filler(const BoxEdit& edit, const Blocks& blocks, const BlockReader& read)
      : edit_(edit), blocks_(blocks), read_(read) {}

  std::vector<Change> fill() {
    const BlockId upright = posed({.looking = edit_.looking, .item = edit_.block}, Side::up, blocks_);
    auto in_place_of = memoised([&](BlockId old) { return with_pose_of(upright, blocks_[old]); });
    auto upper_half_of = memoised([&](BlockId lower) { return blocks_.with(lower, Trait::part, 1); });
    std::vector<BlockId> mountings{upright};
    for (int wall = 0; wall < std::ssize(compass) && blocks_[upright].mounted; ++wall)
      mountings.push_back(blocks_.with(upright, Trait::face, wall));

    box_.for_each([&](BlockPos at) {
      if (draft_.is_written(at) || !covers(at)) return;
      const BlockId block = replaces() ? in_place_of(draft_.get(at)) : upright;
      if (blocks_[block].has(Trait::part)) return put_door(at, block, upper_half_of(block));
      const auto stands = [&](BlockId pose) { return is_supported(at, blocks_[pose]); };
      if (stands(block)) return draft_.put(at, block);
      if (const auto other = std::ranges::find_if(mountings, stands); other != mountings.end())
        draft_.put(at, *other);
    });
    draft_.remove_loose_blocks();
    return draft_.finish();
  }

 private:
  [[nodiscard]] bool replaces() const { return edit_.verb == BoxEdit::Verb::replace; }
  [[nodiscard]] bool covers(BlockPos at) const {
    return box_.contains(at) && shape_covers(edit_.shape, edit_.from, edit_.to, at) &&
           (!replaces() || blocks_[read_(at)].item == blocks_[edit_.replaced].item);
  }

  [[nodiscard]] BlockId with_pose_of(BlockId block, const Block& old) const {
    for (const Trait trait : {Trait::axis, Trait::face, Trait::half, Trait::open}) {
      if (old.has(trait)) block = blocks_.with(block, trait, old[trait]);
    }
    return block;
  }

  /// A block that this edit covers is no support, since it may be gone by the end.
  [[nodiscard]] bool is_supported(BlockPos at, const Block& block) const {
    const auto side = support_of(block);
    return !side || (!covers(at + step_to(*side)) && !blocks_[read_(at + step_to(*side))].passable);
  }

  /// A door may reach out of the box: into free space above it, or where the door that it replaces did.
  void put_door(BlockPos at, BlockId lower_half, BlockId upper_half) {
    const auto old_part = other_part(at, blocks_, read_);
    const BlockPos lower = replaces() && old_part && old_part->y < at.y ? *old_part : at;
    const BlockPos upper = lower + step_to(Side::up);
    if (!in_world(upper) || !(covers(upper) || upper == old_part || gives_way(blocks_[read_(upper)]))) return;
    draft_.put(lower, lower_half);
    draft_.put(upper, upper_half);
  }

  const BoxEdit& edit_;
  const Blocks& blocks_;
  const BlockReader& read_;
  BlockBox box_ = BlockBox::between(edit_.from, edit_.to);
  Draft draft_{box_, blocks_, read_};
};

/// Fences need no turning, since they are joined afresh.
BlockId turned(BlockId id, int turns, const Blocks& blocks) {
  const Block& block = blocks[id];
  if (block[Trait::face] < compass.size())
    return blocks.with(id, Trait::face, (block[Trait::face] + turns) % 4);
  if (block.has(Trait::axis) && turns % 2 == 1) return blocks.with(id, Trait::axis, 2 - block[Trait::axis]);
  return id;
}

auto order_of(const Change& change) { return layer_order(change.at); }

/// The world as it is after the changes, which must outlive the reader.
BlockReader after(std::span<const Change> changes, const BlockReader& read) {
  return [changes, &read](BlockPos at) {
    const auto found = std::ranges::lower_bound(changes, layer_order(at), {}, order_of);
    return found != changes.end() && found->at == at ? found->block : read(at);
  };
}

/// What the two change together.
std::vector<Change> combined(std::span<const Change> first, std::span<const Change> second,
                             const BlockReader& read) {
  std::vector<Change> changes;
  std::ranges::set_union(second, first, std::back_inserter(changes), {}, order_of, order_of);
  std::erase_if(changes, [&](const Change& change) { return read(change.at) == change.block; });
  return changes;
}

}  // namespace

std::vector<Change> plan_fill(const BoxEdit& edit, const Blocks& blocks, const BlockReader& read) {
  return Filler(edit, blocks, read).fill();
}

Clipboard copy_of(const BlockBox& box, const Blocks& blocks, const BlockReader& read) {
  Clipboard clipboard{box.size()};
  box.for_each([&](BlockPos at) {
    const BlockId id = read(at);
    const auto other = other_part(at, blocks, read);
    const bool is_whole = !blocks[id].has(Trait::part) || (other && box.contains(*other));
    clipboard.blocks.push_back(is_whole ? id : BlockId::air);
  });
  return clipboard;
}

BlockPos pasted_offset(const BoxEdit& edit, BlockPos size, BlockPos offset) {
  if (edit.mirrored) offset.x = size.x - 1 - offset.x;
  for (int done = 0; done < edit.turns; ++done)
    offset = {(done % 2 == 0 ? size.z : size.x) - 1 - offset.z, offset.y, offset.x};
  return offset;
}

std::vector<Change> plan_paste(const BoxEdit& edit, const Clipboard& clipboard, const Blocks& blocks,
                               const BlockReader& read) {
  Draft draft(clipboard.box_at(edit.from, edit.turns), blocks, read);
  auto pose = memoised([&](BlockId block) {
    return turned(edit.mirrored ? mirrored(block, blocks) : block, edit.turns, blocks);
  });
  clipboard.box_at({}, 0).for_each([&, next = clipboard.blocks.begin()](BlockPos at) mutable {
    draft.put(edit.from + pasted_offset(edit, clipboard.size, at), pose(*next++));
  });
  draft.remove_loose_blocks();
  return draft.finish();
}

std::vector<Change> plan_move(const BoxEdit& edit, const Blocks& blocks, const BlockReader& read) {
  const std::vector<Change> emptying = plan_fill({.from = edit.from, .to = edit.to}, blocks, read);
  const BoxEdit paste{.from = edit.destination, .turns = edit.turns, .mirrored = edit.mirrored};
  const Clipboard moved = copy_of(BlockBox::between(edit.from, edit.to), blocks, read);
  return combined(emptying, plan_paste(paste, moved, blocks, after(emptying, read)), read);
}

BlockBox stacked_box(const BoxEdit& edit) {
  BlockBox box = BlockBox::between(edit.from, edit.to);
  const int axis = axis_of(edit.direction);
  const int length = box.size()[axis] * std::max(1, edit.count);
  box.min[axis] = is_positive(edit.direction) ? box.max[axis] + 1 : box.min[axis] - length;
  box.max[axis] = box.min[axis] + length - 1;
  return box;
}

std::vector<Change> plan_stack(const BoxEdit& edit, const Blocks& blocks, const BlockReader& read) {
  const Clipboard one = copy_of(BlockBox::between(edit.from, edit.to), blocks, read);
  const BlockBox box = stacked_box(edit);
  Clipboard all{box.size()};
  all.box_at({}, 0).for_each([&, original = one.box_at({}, 0)](BlockPos at) {
    all.blocks.push_back(
        one.blocks[original.index_of({at.x % one.size.x, at.y % one.size.y, at.z % one.size.z})]);
  });
  return plan_paste({.from = box.min}, all, blocks, read);
}

std::vector<Change> plan_hollow(const BlockBox& box, const Blocks& blocks, const BlockReader& read) {
  Draft draft(box, blocks, read);
  box.grown(-1).for_each([&](BlockPos at) {
    const auto is_solid = [&](Side side) { return !blocks[read(at + step_to(side))].passable; };
    if (std::ranges::all_of(all_sides, is_solid)) draft.put(at, BlockId::air);
  });
  draft.remove_loose_blocks();
  return draft.finish();
}

std::vector<Change> plan_restore(std::span<const Change> changes, const Blocks& blocks,
                                 const BlockReader& read) {
  std::set<BlockPos> fences;
  for (const auto& [at, block] : changes) {
    if (read(at) == block) continue;
    if (is_fence(blocks[block])) fences.insert(at);
    for (const Side side : compass) {
      if (is_fence(blocks[read(at + step_to(side))])) fences.insert(at + step_to(side));
    }
  }
  const BlockReader restored = after(changes, read);
  std::vector<Change> joins;
  joins.reserve(fences.size());
  for (const BlockPos at : fences) joins.push_back({at, joined(at, blocks, restored)});
  std::ranges::sort(joins, {}, order_of);
  return combined(changes, joins, read);
}

}  // namespace parlor::voxel
