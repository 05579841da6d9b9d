// Each cell of 4 x 4 blocks is reduced to two runs of layers. The ground is found from the natural surface:
// down to the first filled layer if it has been dug, and otherwise up through whatever stands on it. All that
// is above the first gap is one floating run. The same is done to the column as generated, and only the cells
// that differ are kept. So a mine, a torch or a lone block costs nothing.

#include "voxel/sim/column_summary.hpp"

#include <algorithm>

namespace parlor::voxel {

namespace {

/// A layer with fewer blocks counts as empty.
constexpr std::size_t least_blocks_in_layer = 2;
/// Fewer empty layers than this do not part two runs.
constexpr int least_gap = 3;

class CellReader {
 public:
  CellReader(const Column& column, const Blocks& blocks, int place)
      : column_(column),
        blocks_(blocks),
        corner_{place % summary_side * summary_cell, 0, place / summary_side * summary_cell} {}

  /// `surface` is the y of the top block of the natural ground or sea.
  [[nodiscard]] BlockRun ground(int surface) const {
    int top = surface;
    while (top >= world_bottom && is_empty(top)) --top;
    if (top < world_bottom) return {};
    for (int y = top + 1; y < world_top && y <= top + least_gap; ++y) top = is_empty(y) ? top : y;
    return run_between(std::min(surface + 1, top), top);
  }

  [[nodiscard]] BlockRun floating_above(int bottom) const {
    int top = world_top - 1;
    while (top >= bottom && is_empty(top)) --top;
    if (top < bottom) return {};
    while (is_empty(bottom)) ++bottom;
    return run_between(bottom, top);
  }

 private:
  [[nodiscard]] bool is_water(BlockId block) const { return blocks_[block].form == Form::water; }
  [[nodiscard]] bool is_empty(int y) const { return commonest(y) == BlockId::air; }

  /// Air, if the layer counts as empty.
  [[nodiscard]] BlockId commonest(int y) const {
    const Chunk& chunk = column_[chunk_of({0, y, 0}).level()];
    if (chunk.bits() == 0 && chunk.at(0) == BlockId::air) return BlockId::air;
    std::array<BlockId, std::size_t{summary_cell} * summary_cell> layer{};
    std::size_t count = 0;
    for (int i = 0; i < std::ssize(layer); ++i) {
      const BlockId block = chunk.at(voxel_of(corner_ + BlockPos{i % summary_cell, y, i / summary_cell}));
      if (block != BlockId::air && (!blocks_[block].passable || is_water(block))) layer[count++] = block;
    }
    if (count < least_blocks_in_layer) return BlockId::air;
    const std::span seen = std::span(layer).first(count);
    return *std::ranges::max_element(seen, {}, [&](BlockId one) { return std::ranges::count(seen, one); });
  }

  /// Both layers are in it, and the top one is filled.
  [[nodiscard]] BlockRun run_between(int bottom, int top) const {
    const BlockId roof = commonest(top);
    int wall = (bottom + top) / 2;
    while (is_empty(wall)) ++wall;
    if (is_water(roof)) {
      for (bottom = top; bottom > world_bottom && is_water(commonest(bottom - 1));) --bottom;
      wall = bottom > world_bottom && !is_empty(bottom - 1) ? bottom - 1 : bottom;
    }
    return {static_cast<std::int16_t>(bottom), static_cast<std::int16_t>(top + 1), roof, commonest(wall)};
  }

  const Column& column_;
  const Blocks& blocks_;
  BlockPos corner_;
};

BuiltCell read_cell(const Column& column, const Blocks& blocks, int place, const Surface& natural) {
  const CellReader reader(column, blocks, place);
  BuiltCell cell{static_cast<std::uint8_t>(place)};
  if (natural.top != BlockId::air)
    cell.ground = reader.ground(natural.water != BlockId::air ? sea_level : natural.height);
  cell.floating = reader.floating_above(cell.ground.top);
  return cell;
}

}  // namespace

ColumnSummary summarize(ColumnPos at, std::span<const PlacedChunk> edited, const Generator& generator,
                        const Blocks& blocks) {
  const Column generated = generator.column(at);
  Column built = generated;
  for (const PlacedChunk& one : edited) built[one.at.level()] = one.chunk;

  ColumnSummary column{at};
  for (int place = 0; place < summary_side * summary_side; ++place) {
    const Surface natural = generator.surface_at(at.x * chunk_side + place % summary_side * summary_cell,
                                                 at.z * chunk_side + place / summary_side * summary_cell);
    const BuiltCell cell = read_cell(built, blocks, place, natural);
    if (cell != read_cell(generated, blocks, place, natural)) column.cells.push_back(cell);
  }
  return column;
}

}  // namespace parlor::voxel
