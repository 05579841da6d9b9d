// Light and meshing work on a row of 32 blocks at a time, as the bits of a word.

#pragma once

#include <memory>
#include <vector>

#include "voxel/shared/chunk.hpp"

namespace parlor::voxel {

/// Where one form is in a chunk: a bit for each x, by y and then z.
using Plane = std::array<std::array<std::uint32_t, chunk_side>, chunk_side>;

/// A chunk, with a plane for each form.
class PreparedChunk {
 public:
  struct Lamp {
    BlockPos offset;
    int glow = 0;
  };

  PreparedChunk(Chunk chunk, const Blocks& blocks);

  [[nodiscard]] const Chunk& blocks() const { return chunk_; }
  /// Not for `Form::empty`.
  [[nodiscard]] const Plane& plane(Form form) const { return *planes_[index(form)]; }
  [[nodiscard]] bool may_have(Form form) const { return (forms_ >> index(form) & 1U) != 0; }
  [[nodiscard]] bool is_all(Form form) const { return forms_ == 1U << index(form); }
  [[nodiscard]] const std::vector<Lamp>& lamps() const { return lamps_; }

 private:
  Chunk chunk_;
  /// A form that is everywhere or nowhere has a plane that all chunks share.
  std::array<const Plane*, index(Form::boxes) + 1> planes_{};
  std::vector<std::unique_ptr<Plane>> own_planes_;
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
