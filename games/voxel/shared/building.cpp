#include "voxel/shared/building.hpp"

#include <utility>

namespace parlor::voxel {

namespace {

constexpr BlockPos above = step_to(Side::up);

bool is_gate(const Block& block) {
  return block.has(Trait::open) && !block.has(Trait::part) && !block.has(Trait::half);
}

Trait join_toward(std::size_t way) { return static_cast<Trait>(index(Trait::joins_east) + way % 4); }

/// Whether its boxes fill that side of the block, as the back of stairs does.
bool fills_side(const Block& block, Side side) {
  const int axis = axis_of(side);
  int area = 0;
  for (const Cuboid& box : block.boxes) {
    const BlockPos size = box.max - box.min;
    if (is_positive(side) ? box.max[axis] == 16 : box.min[axis] == 0)
      area += size[(axis + 1) % 3] * size[(axis + 2) % 3];
  }
  return area >= 16 * 16;
}

/// `way` is the place in `compass` of the direction from the block to `next`.
bool joins_to(Joining own, const Block& next, std::size_t way) {
  if (next.form == Form::opaque) return true;
  if (is_gate(next)) return own != Joining::pane && next[Trait::face] % 2U != way % 2;
  if (own == Joining::fence || next.joining == Joining::fence) return own == next.joining;
  if (next.joining != Joining::none || next.form == Form::glass) return true;
  return next.form == Form::boxes && !next.has(Trait::open) && fills_side(next, compass[(way + 2) % 4]);
}

/// Its first moment of volume about the middle of the block: which way, and how far, it is lopsided.
BlockPos lean_of(const Block& block) {
  BlockPos lean;
  for (const Cuboid& box : block.boxes) {
    const BlockPos size = box.max - box.min;
    for (int axis = 0; axis < 3; ++axis)
      lean[axis] += size.x * size.y * size.z * (box.min[axis] + box.max[axis] - 16);
  }
  return lean;
}

class Builder {
 public:
  Builder(const Blocks& blocks, const BlockReader& read) : blocks_(blocks), read_(read) {}

  void remove(BlockPos at) {
    if (const auto other = other_part(at, blocks_, read_)) put(*other, BlockId::air);
    put(at, BlockId::air);
    for (const Side side : all_sides) {
      const BlockPos next = at + step_to(side);
      const auto support = support_of(block(next));
      if (support && next + step_to(*support) == at) put(next, BlockId::air);
    }
  }

  void use(BlockPos at) {
    if (!block(at).has(Trait::open)) return;
    const int open = 1 - block(at)[Trait::open];
    if (const auto other = other_part(at, blocks_, read_))
      put(*other, blocks_.with(get(*other), Trait::open, open));
    put(at, blocks_.with(get(at), Trait::open, open));
  }

  void place(const BlockAction& touch) {
    const bool in_place = block(touch.target).form == Form::cross;
    const Side side = in_place ? Side::up : touch.side;
    const BlockPos at = in_place ? touch.target : touch.target + step_to(side);
    BlockId id = posed(touch, side, blocks_);
    const auto is_free = [&](BlockPos place) { return in_world(place) && gives_way(block(place)); };
    if (id == BlockId::air || !is_free(at)) return;
    // A ladder that is put on a floor or a ceiling takes any wall beside it.
    const bool seeks_wall = axis_of(side) == 1 && blocks_[id][Trait::face] < compass.size();
    for (int wall = 0; seeks_wall && wall < std::ssize(compass) && !is_held(at, id); ++wall)
      id = blocks_.with(id, Trait::face, wall);
    if (!is_held(at, id)) return;
    if (blocks_[id].has(Trait::part)) {
      if (!is_free(at + above)) return;
      put(at + above, blocks_.with(id, Trait::part, 1));
    }
    put(at, id);
  }

  std::vector<Change> finish() {
    for (const Change& change : std::vector(changes_)) {
      join(change.at);
      for (const Side side : compass) join(change.at + step_to(side));
    }
    return std::move(changes_);
  }

 private:
  [[nodiscard]] BlockId get(BlockPos at) const {
    const auto found = std::ranges::find(changes_, at, &Change::at);
    return found != changes_.end() ? found->block : read_(at);
  }
  [[nodiscard]] const Block& block(BlockPos at) const { return blocks_[get(at)]; }
  [[nodiscard]] bool is_held(BlockPos at, BlockId id) const {
    const auto support = support_of(blocks_[id]);
    return !support || !block(at + step_to(*support)).passable;
  }
  void put(BlockPos at, BlockId id) {
    if (get(at) == id) return;
    std::erase_if(changes_, [&](const Change& change) { return change.at == at; });
    if (read_(at) != id) changes_.push_back({at, id});
  }
  void join(BlockPos at) {
    put(at, joined(at, blocks_, [this](BlockPos place) { return get(place); }));
  }

  const Blocks& blocks_;
  const BlockReader& read_;
  std::vector<Change> changes_;
};

}  // namespace

std::optional<Side> support_of(const Block& block) {
  if (block.form == Form::cross) return Side::down;
  if (!block.mounted) return std::nullopt;
  return block[Trait::face] < compass.size() ? compass[(block[Trait::face] + 2) % 4] : Side::down;
}

std::optional<Side> side_of_other_part(const Block& block) {
  if (!block.has(Trait::part)) return std::nullopt;
  return block[Trait::part] == 0 ? Side::up : Side::down;
}

std::optional<BlockPos> other_part(BlockPos at, const Blocks& blocks, const BlockReader& read) {
  const Block& part = blocks[read(at)];
  const auto side = side_of_other_part(part);
  if (!side) return std::nullopt;
  const Block& other = blocks[read(at + step_to(*side))];
  const bool matches = other.item == part.item && other[Trait::part] != part[Trait::part];
  return matches ? std::optional(at + step_to(*side)) : std::nullopt;
}

BlockId posed(const BlockAction& touch, Side side, const Blocks& blocks) {
  BlockId id = blocks[touch.item].item;
  const auto away_from_wall = static_cast<int>(std::ranges::find(compass, side) - compass.begin());
  const int toward_builder = (std::to_underlying(touch.looking) + 2) % 4;
  const bool hangs = side == Side::down || (side != Side::up && touch.upper_half);
  id = blocks.with(id, Trait::face, blocks[id].mounted ? away_from_wall : toward_builder);
  id = blocks.with(id, Trait::axis, axis_of(side));
  return blocks.with(id, Trait::half, hangs ? 1 : 0);
}

std::vector<Change> plan(const BlockAction& touch, const Blocks& blocks, const BlockReader& read) {
  Builder builder(blocks, read);
  if (touch.verb == BlockAction::Verb::remove) builder.remove(touch.target);
  if (touch.verb == BlockAction::Verb::place) builder.place(touch);
  if (touch.verb == BlockAction::Verb::use) builder.use(touch.target);
  return builder.finish();
}

BlockId joined(BlockPos at, const Blocks& blocks, const BlockReader& read) {
  BlockId id = read(at);
  if (!is_fence(blocks[id])) return id;
  for (std::size_t way = 0; way < compass.size(); ++way) {
    const Block& next = blocks[read(at + step_to(compass[way]))];
    id = blocks.with(id, join_toward(way), joins_to(blocks[id].joining, next, way) ? 1 : 0);
  }
  return id;
}

BlockId rotated(BlockId id, int turns, const Blocks& blocks) {
  const Block& block = blocks[id];
  if (block[Trait::face] < compass.size())
    return blocks.with(id, Trait::face, (block[Trait::face] + turns) % 4);
  if (block.has(Trait::axis) && turns % 2 == 1) return blocks.with(id, Trait::axis, 2 - block[Trait::axis]);
  for (std::size_t way = 0; way < compass.size(); ++way)
    id = blocks.with(id, join_toward(way + turns), block[join_toward(way)]);
  return id;
}

BlockId mirrored(BlockId id, const Blocks& blocks) {
  const Block& block = blocks[id];
  id = blocks.with(id, Trait::joins_east, block[Trait::joins_west]);
  id = blocks.with(id, Trait::joins_west, block[Trait::joins_east]);
  id = blocks.with(id, Trait::hinge, 1 - block[Trait::hinge]);
  if (block[Trait::face] >= compass.size()) return id;
  id = blocks.with(id, Trait::face, (6 - block[Trait::face]) % 4);
  // A corner of stairs is symmetric about a diagonal, so its image is a further quarter turn away.
  const BlockPos lean = lean_of(block);
  for (int turns = 0; turns < 4; ++turns) {
    const BlockId image = rotated(id, turns, blocks);
    if (lean_of(blocks[image]) == BlockPos{-lean.x, lean.y, lean.z}) return image;
  }
  return id;
}

}  // namespace parlor::voxel
