#pragma once

#include "voxel/shared/terrain/materials.hpp"

namespace parlor::voxel {

enum class Species : std::uint8_t {
  oak,
  birch,
  dark_oak,
  spruce,
  acacia,
  jungle,
  saguaro,
  // Only version 2 has the rest.
  great_oak,
  tall_birch,
  pine,
  snowy_spruce,
  cherry,
  mangrove,
  palm,
  bush,
  boulder
};

struct Tree {
  /// No tree reaches further than this from its root, sideways or up.
  static constexpr int spread = 6;
  static constexpr int tallest = 20;

  BlockPos root;  ///< Its lowest block.
  Species species = Species::oak;
  std::uint32_t seed = 0;
};

/// Draws the part of it that is in the chunk.
void grow(ChunkDraft& draft, const Tree& tree);

}  // namespace parlor::voxel
