#include "voxel/shared/terrain/flora.hpp"

#include <optional>

namespace parlor::voxel {

namespace {

/// The land is cut into plots of this side, and each may have one tree.
constexpr int plot = 6;

std::optional<Species> species_for(const Ground& ground, Random& random, std::uint32_t grove) {
  const bool fertile = ground.under == Material::dirt;
  const auto one_if = [&](bool suits, float odds, Species species) {
    return suits && random.chance(odds) ? std::optional(species) : std::nullopt;
  };
  constexpr std::array woods{Species::oak, Species::oak, Species::birch, Species::dark_oak};
  switch (ground.biome) {
    case Biome::plains: return one_if(fertile, grove % 8 == 0 ? 0.2F : 0.015F, Species::oak);
    case Biome::forest:
      return one_if(fertile, 0.62F,
                    woods[random.chance(0.7F) ? grove % woods.size() : random.below(woods.size())]);
    case Biome::jungle: return one_if(fertile, 0.7F, random.chance(0.45F) ? Species::jungle : Species::oak);
    case Biome::savanna: return one_if(fertile, 0.07F, Species::acacia);
    case Biome::desert: return one_if(ground.top == Material::sand, 0.11F, Species::saguaro);
    case Biome::snow:
    case Biome::mountains:
      return one_if(fertile && ground.height > sea_level, grove % 3 == 0 ? 0.1F : 0.4F, Species::spruce);
    default: return std::nullopt;
  }
}

Material plant_for(const Ground& ground, std::uint32_t luck, std::uint32_t meadow) {
  constexpr std::array flowers{Material::dandelion,  Material::poppy,      Material::allium, Material::daisy,
                               Material::cornflower, Material::pink_tulip, Material::lily};
  const std::uint32_t roll = luck % 1000;
  if (ground.biome == Biome::desert) return roll < 6 ? Material::dead_bush : Material::air;
  if (ground.top == Material::dry_grass) return roll < 70 ? Material::tuft : Material::air;
  if (ground.top != Material::grass) return Material::air;
  const bool in_bloom = (meadow >> 8U) % 4 == 0;
  if (roll < (in_bloom ? 60 : 3)) return flowers[meadow % flowers.size()];
  if (roll < 900) return Material::air;
  return ground.biome != Biome::plains && roll % 3 == 0 ? Material::fern : Material::tuft;
}

}  // namespace

Canopy canopy_over(std::uint32_t seed, const Ground& ground, int x, int z) {
  if (ground.under != Material::dirt) return {};
  const std::uint32_t grove = hash_place(seed, floor_divide(x, plot) >> 3, 3, floor_divide(z, plot) >> 3);
  constexpr std::array woods{Material::oak_leaves, Material::oak_leaves, Material::birch_leaves,
                             Material::dark_oak_leaves};
  switch (ground.biome) {
    case Biome::plains:
      return grove % 8 == 0 ? Canopy{Material::oak_leaves, 38, 7} : Canopy{Material::oak_leaves, 3, 7};
    case Biome::forest: return {woods[grove % woods.size()], 115, 8};
    case Biome::jungle: return {Material::jungle_leaves, 165, 12};
    case Biome::savanna: return {Material::acacia_leaves, 20, 7};
    case Biome::snow:
    case Biome::mountains:
      if (ground.height <= sea_level) return {};
      return grove % 3 == 0 ? Canopy{Material::spruce_leaves, 20, 9} : Canopy{Material::spruce_leaves, 78, 9};
    default: return {};
  }
}

std::vector<Tree> find_trees(std::uint32_t seed, ColumnPos column, const HeightMap& surface,
                             const Underground& caves) {
  const BlockPos corner = chunk_at(column, 0).corner();
  const auto in_reach = [](int along) { return along >= -Tree::spread && along < chunk_side + Tree::spread; };
  std::vector<Tree> trees;
  for (int z = floor_divide(corner.z - Tree::spread, plot); z * plot < corner.z + chunk_side + Tree::spread;
       ++z) {
    for (int x = floor_divide(corner.x - Tree::spread, plot); x * plot < corner.x + chunk_side + Tree::spread;
         ++x) {
      Random random(hash_place(seed, x, 2, z));
      BlockPos root{x * plot + random.between(0, plot - 2), 0, z * plot + random.between(0, plot - 2)};
      if (!in_reach(root.x - corner.x) || !in_reach(root.z - corner.z)) continue;
      const Ground& ground = surface(root.x - corner.x, root.z - corner.z);
      root.y = ground.height + 1;
      const auto species = species_for(ground, random, hash_place(seed, x >> 3, 3, z >> 3));
      if (species && !caves.may_be_hollow(root - BlockPos{0, 1, 0}))
        trees.push_back({root, *species, static_cast<std::uint32_t>(random.next())});
    }
  }
  return trees;
}

void scatter_plants(ChunkDraft& draft, std::uint32_t seed, const HeightMap& surface) {
  for (int z = 0; z < chunk_side; ++z) {
    for (int x = 0; x < chunk_side; ++x) {
      const Ground& ground = surface(x, z);
      // On a chunk's top layer it is not known here whether a cave has taken the ground, so nothing grows.
      const int y = ground.height - draft.corner.y;
      if (y < 0 || y >= chunk_side - 1 || draft.voxels[voxel_of({x, y, z})] != ground.top) continue;
      Material& there = draft.voxels[voxel_of({x, y + 1, z})];
      const BlockPos at = draft.corner + BlockPos{x, y, z};
      if (there == Material::air)
        there = plant_for(ground, hash_place(seed, at.x, 4, at.z),
                          hash_place(seed, (at.x + 5) >> 4, 5, (at.z + 5) >> 4));
    }
  }
}

}  // namespace parlor::voxel
