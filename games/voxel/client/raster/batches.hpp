// The columns' meshes, sorted for the rasterizer.

#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/lanes.hpp"
#include "voxel/client/meshing/vertices.hpp"

namespace parlor::voxel {

/// A quad's four vertices, a word of `Vertex` to each vector.
struct PackedQuad {
  LaneMask place;
  LaneMask look;

  /// In blocks, from the corner of the column.
  [[nodiscard]] Lanes x() const { return in_blocks(place & 1023); }
  [[nodiscard]] Lanes y() const { return in_blocks(look & 16383); }
  [[nodiscard]] Lanes z() const { return in_blocks(place >> 10 & 1023); }
  [[nodiscard]] std::size_t texture() const { return place[0] >> 20 & 511; }
  [[nodiscard]] unsigned face() const { return static_cast<unsigned>(place[0]) >> 29U; }
  /// The place of each corner in its texture, in texels, as web/scene/blocks.glsl.ts has it.
  [[nodiscard]] std::array<Lanes, lane_count> texels() const;

 private:
  static Lanes in_blocks(LaneMask steps) { return __builtin_convertvector(steps, Lanes) / sixteenths; }
};

/// Quads that are near each other and face one way, so that all can be skipped at once.
struct Batch {
  Pass pass{};
  unsigned face = 0;
  Lanes min{};  ///< Of their bounding box, from the corner of the column.
  Lanes max{};
  std::vector<PackedQuad> quads;
};

using ColumnBatches = std::map<ColumnPos, std::vector<Batch>>;

/// Appends the batches of one pass of a column's mesh.
void add_batches(Pass pass, std::span<const Vertex> vertices, std::vector<Batch>& out);

}  // namespace parlor::voxel
