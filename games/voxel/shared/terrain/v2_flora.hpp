#pragma once

#include "voxel/shared/terrain/flora.hpp"
#include "voxel/shared/terrain/v2_biomes.hpp"

namespace parlor::voxel::v2 {

/// Every tree that may reach into the column, in an order that all columns agree on.
std::vector<Tree> find_trees(std::uint32_t seed, ColumnPos column, const SiteMap& sites);
Canopy canopy_over(const Site& site);
/// Grass and flowers, on whatever ground is still bare.
void scatter_plants(ChunkDraft& draft, std::uint32_t seed, const SiteMap& sites);

}  // namespace parlor::voxel::v2
