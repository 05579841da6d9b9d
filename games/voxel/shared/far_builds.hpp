// What a page is told of edited columns, so that builds show on the horizon. sim/column_summary.hpp makes it.

#pragma once

#include <vector>

#include "voxel/shared/blocks.hpp"

namespace parlor {
class BitReader;
class BitWriter;
}  // namespace parlor

namespace parlor::voxel {

/// In blocks.
constexpr int horizon_reach = 4608;
/// A summary, like the finest far land, has a cell for every 4 x 4 blocks.
constexpr int summary_cell = 4;
constexpr int summary_side = chunk_side / summary_cell;

/// The layers of a cell from `bottom` up to, but not including, `top`.
struct BlockRun {
  std::int16_t bottom = world_bottom;
  std::int16_t top = world_bottom;
  BlockId roof{};  ///< Under a roof of water, `wall` is the bed and `bottom` is just above it.
  BlockId wall{};

  [[nodiscard]] bool empty() const { return roof == BlockId::air; }
  friend bool operator==(const BlockRun&, const BlockRun&) = default;
};

struct BuiltCell {
  std::uint8_t place = 0;  ///< In its column: x runs fastest.
  BlockRun ground;  ///< With all that stands on it.
  BlockRun floating;  ///< All that is above a gap.

  [[nodiscard]] int top() const { return std::max(ground.top, floating.top); }
  friend bool operator==(const BuiltCell&, const BuiltCell&) = default;
};

struct ColumnSummary {
  ColumnPos at;
  std::vector<BuiltCell> cells;  ///< Only those that do not look as generated.

  friend bool operator==(const ColumnSummary&, const ColumnSummary&) = default;
};

/// Each summary replaces any other of its column.
struct FarBuilds {
  std::vector<ColumnSummary> columns;
};

void code_far_builds(BitWriter& stream, const FarBuilds& builds);
/// Every place that it reads is in the world. It does not check that the blocks exist.
void code_far_builds(BitReader& stream, FarBuilds& builds);

}  // namespace parlor::voxel
