#include "voxel/sim/box_edits.hpp"

#include <map>
#include <utility>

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
    return box_.contains(at) && (!replaces() || blocks_[read_(at)].item == blocks_[edit_.replaced].item);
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

std::vector<Change> plan_paste(const BoxEdit& edit, const Clipboard& clipboard, const Blocks& blocks,
                               const BlockReader& read) {
  Draft draft(clipboard.box_at(edit.from, edit.turns), blocks, read);
  auto turn = memoised([&](BlockId block) { return turned(block, edit.turns, blocks); });
  clipboard.box_at({}, 0).for_each([&, next = clipboard.blocks.begin()](BlockPos at) mutable {
    for (int done = 0; done < edit.turns; ++done) at = {clipboard.size_after(done).z - 1 - at.z, at.y, at.x};
    draft.put(edit.from + at, turn(*next++));
  });
  draft.remove_loose_blocks();
  return draft.finish();
}

std::vector<Change> plan_restore(std::span<const Change> changes, const BlockBox& bounds,
                                 const Blocks& blocks, const BlockReader& read) {
  Draft draft(bounds, blocks, read);
  for (const auto& [at, block] : changes) draft.put(at, block);
  return draft.finish();
}

}  // namespace parlor::voxel
