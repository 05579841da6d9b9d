#pragma once

#include <vector>

#include "voxel/shared/blocks.hpp"
#include "voxel/shared/terrain/trees.hpp"
#include "voxel/shared/terrain/underground.hpp"

namespace parlor::voxel {

/// The trees of a place, taken together.
struct Canopy {
  Material leaves = Material::air;
  std::uint8_t cover = 0;  ///< From 0 to 255.
  std::uint8_t height = 0;
};

Canopy canopy_over(std::uint32_t seed, const Ground& ground, int x, int z);

/// Every tree that may reach into the column, in an order that all columns agree on. Each column draws its
/// own part of a tree, so one crosses a border whole without either side waiting for the other.
std::vector<Tree> find_trees(std::uint32_t seed, ColumnPos column, const HeightMap& surface,
                             const Underground& caves);

/// Grass and flowers, on whatever ground is still bare.
void scatter_plants(ChunkDraft& draft, std::uint32_t seed, const HeightMap& surface);

}  // namespace parlor::voxel
