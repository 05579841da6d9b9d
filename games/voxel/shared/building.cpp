#include "voxel/shared/building.hpp"

#include <utility>

namespace parlor::voxel {

namespace {

constexpr BlockPos above = step_to(Side::up);

bool is_gate(const Block& block) { return block.has(Trait::open) && !block.has(Trait::part); }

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
    const BlockId id = posed(touch, side, blocks_);
    const auto is_free = [&](BlockPos place) { return in_world(place) && gives_way(block(place)); };
    if (id == BlockId::air || !is_free(at)) return;
    if (const auto support = support_of(blocks_[id]); support && block(at + step_to(*support)).passable)
      return;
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
    const bool gate_in_line = is_gate(next) && next[Trait::face] % 2U != way % 2;
    const bool joins = is_fence(next) || gate_in_line || next.form == Form::opaque;
    id = blocks.with(id, static_cast<Trait>(index(Trait::joins_east) + way), joins ? 1 : 0);
  }
  return id;
}

}  // namespace parlor::voxel
