// Light and meshing work on a row of 32 blocks at a time, as the bits of a word.

#pragma once

#include <memory>
#include <vector>

#include "voxel/shared/chunk.hpp"

namespace parlor::voxel {

/// What is in a row along x. Two bits tell the three see-through cubes apart.
struct Row {
  std::uint32_t opaque = 0;
  std::uint32_t leaves_or_glass = 0;
  std::uint32_t water_or_glass = 0;
  std::uint32_t shaped = 0;  ///< Crosses and boxes.

  template <Form Cube>
  [[nodiscard]] constexpr std::uint32_t of() const {
    if constexpr (Cube == Form::opaque) return opaque;
    if constexpr (Cube == Form::leaves) return leaves_or_glass & ~water_or_glass;
    if constexpr (Cube == Form::water) return water_or_glass & ~leaves_or_glass;
    return leaves_or_glass & water_or_glass;
  }
};

/// A chunk, with a bit mask of each form for each row.
class PreparedChunk {
 public:
  struct Lamp {
    BlockPos offset;
    int glow = 0;
  };

  PreparedChunk(Chunk chunk, const Blocks& blocks);

  [[nodiscard]] const Chunk& blocks() const { return chunk_; }
  [[nodiscard]] const Row& row(int y, int z) const { return rows_[(y * chunk_side + z) & row_mask_]; }
  [[nodiscard]] bool may_have(Form form) const { return (forms_ >> index(form) & 1U) != 0; }
  [[nodiscard]] bool is_all(Form form) const { return forms_ == 1U << index(form); }
  [[nodiscard]] const std::vector<Lamp>& lamps() const { return lamps_; }

 private:
  Chunk chunk_;
  std::vector<Row> rows_;  ///< Only one, if the chunk is the same throughout.
  int row_mask_ = 0;
  unsigned forms_ = 0;
  std::vector<Lamp> lamps_;
};

using PreparedColumn = std::array<std::shared_ptr<const PreparedChunk>, column_chunks>;

PreparedColumn prepare(Column column, const Blocks& blocks);

/// A column and the eight round it.
struct Neighbourhood {
  std::array<PreparedColumn, 9> columns;

  /// `x` and `z` are from -1 to 1.
  PreparedColumn& operator()(int x, int z) { return columns[3 * z + x + 4]; }
  const PreparedColumn& operator()(int x, int z) const { return columns[3 * z + x + 4]; }
};

}  // namespace parlor::voxel
