#pragma once

#include <vector>

#include "voxel/shared/blocks.hpp"
#include "voxel/shared/terrain/underground.hpp"

namespace parlor::voxel {

enum class Species : std::uint8_t { oak, birch, dark_oak, spruce, acacia, jungle, cactus };

struct Tree {
  /// No tree reaches further than this from its root, sideways or up.
  static constexpr int spread = 6;
  static constexpr int tallest = 20;

  BlockPos root;  ///< Its lowest block.
  Species species = Species::oak;
  std::uint32_t seed = 0;
};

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

void grow(ChunkDraft& draft, const Tree& tree);
/// Grass and flowers, on whatever ground is still bare.
void scatter_plants(ChunkDraft& draft, std::uint32_t seed, const HeightMap& surface);

}  // namespace parlor::voxel
