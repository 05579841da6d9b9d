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
    case Biome::desert: return one_if(ground.top == Material::sand, 0.11F, Species::cactus);
    case Biome::snow:
    case Biome::mountains:
      return one_if(fertile && ground.height > sea_level, grove % 3 == 0 ? 0.1F : 0.4F, Species::spruce);
    default: return std::nullopt;
  }
}

class TreeBuilder {
 public:
  TreeBuilder(ChunkDraft& draft, const Tree& tree) : draft_(draft), tree_(tree), random_(tree.seed) {}

  void grow() {
    switch (tree_.species) {
      case Species::oak: return round_tree(Material::oak_log, Material::oak_leaves, random_.between(4, 6), 3);
      case Species::dark_oak:
        return round_tree(Material::dark_oak_log, Material::dark_oak_leaves, random_.between(5, 7), 4);
      case Species::birch: return birch();
      case Species::spruce: return spruce();
      case Species::acacia: return acacia();
      case Species::jungle: return jungle();
      case Species::cactus: return trunk({}, random_.between(2, 4), Material::cactus);
    }
  }

 private:
  void trunk(BlockPos from, int height, Material log) {
    for (int y = 0; y < height; ++y) {
      Material* there = draft_.find(tree_.root + from + BlockPos{0, y, 0});
      if (there != nullptr && *there < Material::oak_log) *there = log;
    }
  }

  /// A level disc of leaves with a ragged edge. `area` is its radius squared.
  void disc(BlockPos centre, int area, Material leaves) {
    centre = centre + tree_.root;
    if (chunk_of(centre).y != chunk_of(draft_.corner).y) return;
    int radius = 0;
    while ((radius + 1) * (radius + 1) <= area) ++radius;
    for (int z = -radius; z <= radius; ++z) {
      for (int x = -radius; x <= radius; ++x) {
        const int from_centre = x * x + z * z;
        Material* there = from_centre <= area ? draft_.find(centre + BlockPos{x, 0, z}) : nullptr;
        if (there == nullptr || *there != Material::air) continue;
        const bool on_edge = from_centre > 2 && from_centre > area - radius;
        if (!on_edge || hash_place(tree_.seed, x, centre.y, z) % 3 != 0) *there = leaves;
      }
    }
  }

  void round_tree(Material log, Material leaves, int height, int radius) {
    trunk({}, height, log);
    const int area = radius * radius;
    for (int y = height - 2; const int tenths : {6, 10, 9, 5, 2})
      disc({0, y++, 0}, area * tenths / 10, leaves);
  }

  void birch() {
    const int height = random_.between(6, 8);
    trunk({}, height, Material::birch_log);
    for (int y = height - 3; const int area : {2, 5, 5, 4, 2, 0})
      disc({0, y++, 0}, area, Material::birch_leaves);
  }

  void spruce() {
    const int height = random_.between(7, 12);
    trunk({}, height, Material::spruce_log);
    for (int down = 0; down < height; ++down) {
      const int area = down == 0 ? 0 : down % 2 == 1 ? down + down / 3 : down / 3;
      disc({0, height + 1 - down, 0}, std::min(area, 11), Material::spruce_leaves);
    }
  }

  void acacia() {
    const int height = random_.between(3, 4);
    const BlockPos lean = step_to(compass[random_.below(compass.size())]);
    trunk({}, height, Material::acacia_log);
    BlockPos tip{0, height - 1, 0};
    for (int step = 0; step < 2; ++step)
      trunk(tip = tip + lean + BlockPos{0, step, 0}, 2, Material::acacia_log);
    disc(tip + BlockPos{0, 2, 0}, 13, Material::acacia_leaves);
    disc(tip + BlockPos{0, 3, 0}, 5, Material::acacia_leaves);
  }

  void jungle() {
    const int height = random_.between(10, 16);
    const BlockPos bough = step_to(compass[random_.below(compass.size())]) + BlockPos{0, height - 5, 0};
    trunk({}, height, Material::jungle_log);
    trunk(bough, 1, Material::jungle_log);
    disc(bough + BlockPos{bough.x, 1, bough.z}, 5, Material::jungle_leaves);
    for (int y = height - 1; const int area : {20, 16, 6}) disc({0, y++, 0}, area, Material::jungle_leaves);
  }

  ChunkDraft& draft_;
  const Tree& tree_;
  Random random_;
};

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

void grow(ChunkDraft& draft, const Tree& tree) {
  if (tree.root.y < draft.corner.y + chunk_side && tree.root.y + Tree::tallest >= draft.corner.y)
    TreeBuilder(draft, tree).grow();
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
