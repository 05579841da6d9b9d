// A column of version 2: layers of rock and soil, less overhangs and caves, and then ores, a landmark, trees
// and plants.

#include "voxel/shared/terrain/v2_terrain.hpp"

#include <memory>
#include <span>

#include "voxel/shared/terrain/v2_overhangs.hpp"

namespace parlor::voxel::v2 {

namespace {

constexpr int area = chunk_side * chunk_side;
constexpr int soil_blocks = 3;
/// Under this, all rock is stone.
constexpr int bedrock_top = -8;
/// Higher mountains are solid, which saves much of the time that they would take.
constexpr int cave_top = 63;

/// A column's sites with each field in an array of its own, so that a layer is laid by vector instructions.
struct Layers {
  explicit Layers(const SiteMap& sites) {
    for (int i = 0; i < area; ++i) {
      const Site& site = sites(i % chunk_side, i / chunk_side);
      heights[i] = site.height;
      tops[i] = site.top;
      soils[i] = site.soil;
      rocks[i] = site.rock;
      sea_tops[i] = site.frozen ? Material::ice : Material::water;
    }
    lowest = std::ranges::min(heights);
    highest = std::ranges::max(heights);
    const bool all_stone = std::ranges::count(rocks, Material::stone) == area;
    stone_top = std::min(lowest - soil_blocks, all_stone ? world_top : bedrock_top);
  }

  void lay(ChunkDraft& draft) const {
    for (int rise = 0; rise < chunk_side; ++rise) {
      const int y = draft.corner.y + rise;
      const std::span<Material, area> layer(&draft.voxels[rise * area], area);
      if (y <= stone_top) {
        std::ranges::fill(layer, Material::stone);
        continue;
      }
      if (y == sea_level) {
        std::ranges::copy(sea_tops, layer.begin());
      } else {
        std::ranges::fill(layer, y < sea_level ? Material::water : Material::air);
      }
      if (y <= highest) lay_ground(layer, y);
    }
  }

  void lay_ground(std::span<Material, area> layer, int y) const {
    const Material band = stratum_at(y);
    const bool is_deep = y <= bedrock_top;
    for (int i = 0; i < area; ++i) {
      const auto depth = static_cast<std::int16_t>(heights[i] - y);
      const std::array choices{layer[i], tops[i], soils[i], rocks[i]};
      const Material rock = is_deep ? Material::stone : choices[3];
      const Material under = depth < soil_blocks ? choices[2] : rock;
      const Material banded = under == strata ? band : under;
      const Material ground = depth == 0 ? choices[1] : banded;
      layer[i] = depth < 0 ? choices[0] : ground;
    }
  }

  std::array<std::int16_t, area> heights{};
  std::array<Material, area> tops{};
  std::array<Material, area> soils{};
  std::array<Material, area> rocks{};
  std::array<Material, area> sea_tops{};
  int lowest = 0;
  int highest = 0;
  int stone_top = 0;
};

/// Beside or under water, a cave stays well below the lowest ground around. It also stays under cliffs, whose
/// lips it would cut loose.
CaveCeilings ceilings_of(const SiteMap& sites) {
  constexpr int cover = 5;
  CaveCeilings ceilings;
  for (int z = 0; z < chunk_side; ++z) {
    for (int x = 0; x < chunk_side; ++x) {
      const int height = sites(x, z).height;
      const int lowest = std::min({sites(x, z).height, sites(x - 1, z).height, sites(x + 1, z).height,
                                   sites(x, z - 1).height, sites(x, z + 1).height});
      const bool may_open = lowest > sea_level + 3 && height - lowest < cover;
      ceilings[z * chunk_side + x] = static_cast<std::int16_t>(may_open ? height : lowest - cover);
    }
  }
  return ceilings;
}

Noise hollows_for(std::uint32_t seed) {
  Random random = Random::stream(seed, "hollows");
  return {random, 24};
}

}  // namespace

Terrain::Terrain(std::uint32_t seed)
    : seed_(seed), relief_(seed), underground_(seed), hollows_(hollows_for(seed)) {}

void Terrain::make(ColumnPos at, const std::function<void(const ChunkDraft&)>& take) const {
  const auto map = std::make_unique<const SiteMap>(relief_, at);
  const SiteMap& sites = *map;
  const Layers layers(sites);
  const Overhangs overhangs(sites, hollows_);
  const CaveCeilings ceilings = ceilings_of(sites);
  const auto landmark = find_landmark(relief_, seed_, at);
  std::vector<Tree> trees = find_trees(seed_, at, sites);
  std::erase_if(trees, [&](const Tree& tree) {
    return (landmark && landmark->is_within(4, tree.root)) ||
           (tree.root.y <= cave_top + 1 && underground_.may_be_hollow(tree.root - BlockPos{0, 1, 0}));
  });

  int top = std::max(layers.highest + 1, sea_level);
  for (const Tree& tree : trees) top = std::max(top, tree.root.y + Tree::tallest);
  const BlockPos middle = chunk_at(at, 0).corner() + BlockPos{chunk_side / 2, 0, chunk_side / 2};
  const bool has_landmark = landmark && landmark->is_within(chunk_side / 2, middle);
  if (has_landmark) top = std::max(top, landmark->origin.y + Landmark::tallest);

  const auto draft = std::make_unique<ChunkDraft>();
  for (int level = 0; level <= std::min(chunk_of({0, top, 0}).level(), column_chunks - 1); ++level) {
    draft->corner = chunk_at(at, level).corner();
    layers.lay(*draft);
    overhangs.carve(*draft);
    underground_.carve(*draft, ceilings, std::min(layers.highest, cave_top));
    if (draft->corner.y <= std::min(layers.highest, cave_top)) underground_.seed_ores(*draft);
    if (has_landmark) build(*draft, sites, *landmark);
    for (const Tree& tree : trees) grow(*draft, tree);
    if (draft->corner.y + chunk_side > layers.lowest) scatter_plants(*draft, seed_, sites);
    take(*draft);
  }
}

}  // namespace parlor::voxel::v2
