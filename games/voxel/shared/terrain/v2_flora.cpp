// What grows in each biome of version 2. The shapes of the trees are in trees.cpp.

#include "voxel/shared/terrain/v2_flora.hpp"

namespace parlor::voxel::v2 {

namespace {

/// The land is cut into plots of this side, and each may have one tree.
constexpr int plot = 7;

struct Vegetation {
  int trees = 0;  ///< The percentage of plots that have one, where the growth is thickest.
  std::array<Species, 4> species{};
  Canopy canopy;  ///< Where the growth is thickest.
  int grass = 0;  ///< In a thousand blocks.
  Material grass_kind = Material::tuft;
  int flowers = 0;  ///< In a thousand blocks, where they are in bloom.
  std::array<Material, 4> flower_kinds{};
};

constexpr std::array<Vegetation, biome_count> vegetation = [] {
  using enum Species;
  using enum Material;
  std::array<Vegetation, biome_count> all{};
  const auto in = [&](Biome biome) -> Vegetation& { return all[index(biome)]; };
  in(Biome::beach) = {20, {palm, palm, palm, palm}, {jungle_leaves, 22, 8}};
  in(Biome::plains) = {8,  {oak, great_oak, oak, bush},     {oak_leaves, 14, 7}, 60, tuft,
                       40, {dandelion, poppy, daisy, azure}};
  in(Biome::meadow) = {2,   {birch, bush, boulder, great_oak},     {oak_leaves, 3, 7}, 40, tuft,
                       170, {cornflower, allium, poppy, dandelion}};
  in(Biome::forest) = {72, {oak, oak, great_oak, oak}, {oak_leaves, 140, 8}, 50, tuft,
                       20, {lily, poppy, azure, lily}};
  in(Biome::birch_wood) = {78, {birch, tall_birch, tall_birch, birch}, {birch_leaves, 95, 10}, 50, tuft,
                           40, {lily, daisy, white_tulip, lily}};
  in(Biome::dark_forest) = {80, {dark_oak, dark_oak, dark_oak, pine}, {dark_oak_leaves, 170, 8}, 50, fern};
  in(Biome::grove) = {42,
                      {cherry, cherry, cherry, cherry},
                      {blossom, 105, 8},
                      30,
                      tuft,
                      110,
                      {pink_tulip, white_tulip, allium, red_tulip}};
  in(Biome::swamp) = {36, {mangrove, mangrove, mangrove, bush}, {mangrove_leaves, 75, 8}, 90, fern,
                      40, {orchid, orchid, orchid, orchid}};
  in(Biome::taiga) = {62, {spruce, pine, spruce, pine}, {spruce_leaves, 100, 12}, 45, fern};
  in(Biome::snowy_taiga) = {45, {spruce, snowy_spruce, snowy_spruce, pine}, {spruce_leaves, 70, 10}};
  in(Biome::tundra) = {3, {boulder, boulder, boulder, snowy_spruce}, {}, 20, dead_bush};
  in(Biome::jungle) = {80, {jungle, jungle, palm, bush},      {jungle_leaves, 160, 13}, 80, fern,
                       15, {orchid, poppy, orchid, red_tulip}};
  in(Biome::savanna) = {11, {acacia, acacia, acacia, acacia}, {acacia_leaves, 23, 7}, 70, tuft};
  in(Biome::desert) = {9, {saguaro, saguaro, saguaro, saguaro}, {}, 5, dead_bush};
  in(Biome::badlands) = {5, {saguaro, saguaro, saguaro, saguaro}, {}, 12, dead_bush};
  in(Biome::alpine) = {6,  {spruce, boulder, boulder, spruce}, {spruce_leaves, 4, 9}, 25, tuft,
                       50, {azure, cornflower, daisy, azure}};
  return all;
}();

bool is_fertile(const Site& site) {
  if (site.biome == Biome::swamp) return site.height >= sea_level - 1;
  // Palms keep to the upper part of a beach.
  if (site.biome == Biome::beach) return site.top == Material::sand && site.height > sea_level;
  return site.height >= sea_level && (site.soil == Material::dirt || site.top == Material::sand);
}

Material plant_for(const Site& site, std::uint32_t luck, std::uint32_t bed) {
  const Vegetation& local = vegetation[index(site.biome)];
  const auto roll = static_cast<int>(luck % 1000);
  if (roll < local.grass) return local.grass_kind;
  // Flowers bloom in the clearings, in beds that are mostly of one kind.
  const int flowers = site.growth < 135 ? local.flowers : local.flowers / 12;
  if (site.top != Material::grass || roll >= local.grass + flowers) return Material::air;
  return local.flower_kinds[(roll % 4 == 0 ? luck >> 20U : bed) % local.flower_kinds.size()];
}

}  // namespace

std::vector<Tree> find_trees(std::uint32_t seed, ColumnPos column, const SiteMap& sites) {
  const BlockPos corner = chunk_at(column, 0).corner();
  const auto in_reach = [](int along) { return along >= -Tree::spread && along < chunk_side + Tree::spread; };
  const auto first_plot = [](int along) { return floor_divide(along - Tree::spread, plot); };
  std::vector<Tree> trees;
  for (int z = first_plot(corner.z); z * plot < corner.z + chunk_side + Tree::spread; ++z) {
    for (int x = first_plot(corner.x); x * plot < corner.x + chunk_side + Tree::spread; ++x) {
      Random random(hash_place(seed, x, 2, z));
      BlockPos root{x * plot + random.between(0, plot - 3), 0, z * plot + random.between(0, plot - 3)};
      if (!in_reach(root.x - corner.x) || !in_reach(root.z - corner.z)) continue;
      const Site& site = sites(root.x - corner.x, root.z - corner.z);
      const Vegetation& local = vegetation[index(site.biome)];
      if (!is_fertile(site) || random.between(0, 100 * 255 - 1) >= local.trees * site.growth) continue;
      root.y = site.height + 1;
      const Species species = local.species[random.below(local.species.size())];
      trees.push_back({root, species, static_cast<std::uint32_t>(random.next())});
    }
  }
  return trees;
}

Canopy canopy_over(const Site& site) {
  Canopy canopy = vegetation[index(site.biome)].canopy;
  canopy.cover = static_cast<std::uint8_t>(canopy.cover * site.growth / 255);
  return is_fertile(site) && canopy.cover > 0 ? canopy : Canopy{};
}

void scatter_plants(ChunkDraft& draft, std::uint32_t seed, const SiteMap& sites) {
  for (int z = 0; z < chunk_side; ++z) {
    for (int x = 0; x < chunk_side; ++x) {
      const Site& site = sites(x, z);
      // On a chunk's top layer it is not known here whether a cave has taken the ground, so nothing grows.
      const int y = site.height - draft.corner.y;
      if (y < 0 || y >= chunk_side - 1 || draft.voxels[voxel_of({x, y, z})] != site.top) continue;
      Material& there = draft.voxels[voxel_of({x, y + 1, z})];
      const BlockPos at = draft.corner + BlockPos{x, y, z};
      if (there == Material::air && is_fertile(site))
        there = plant_for(site, hash_place(seed, at.x, 4, at.z),
                          hash_place(seed, (at.x + 5) >> 4, 5, (at.z + 5) >> 4));
    }
  }
}

}  // namespace parlor::voxel::v2
