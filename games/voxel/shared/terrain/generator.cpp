// Terrain generation, a column at a time. geography.cpp gives a height map with biomes. Each chunk is then
// filled with layers of ground, carved by caves, and given ores, trees and plants. Every step is a function
// of the seed and the position, so columns can be made in any order, on any thread. That is version 1;
// version 2 starts in v2_terrain.cpp.

#include "voxel/shared/terrain/generator.hpp"

#include <memory>

namespace parlor::voxel {

namespace {

constexpr int layer_area = chunk_side * chunk_side;
constexpr int soil_depth = 4;
/// The top block of flat land is the top of a chunk.
constexpr int flat_height = -1;

Generator::Legend legend_of(const Blocks& blocks) {
  Generator::Legend legend{};
  std::ranges::transform(material_names, legend.begin(),
                         [&](auto name) { return blocks.find(name).value_or(BlockId::air); });
  return legend;
}

/// A column's ground with each field in an array of its own, so that a layer is laid by vector instructions.
struct GroundLayers {
  explicit GroundLayers(const HeightMap& surface) {
    for (int i = 0; i < layer_area; ++i) {
      const Ground& ground = surface(i % chunk_side, i / chunk_side);
      heights[i] = ground.height;
      tops[i] = ground.top;
      unders[i] = ground.under;
      sea_tops[i] = ground.frozen ? Material::ice : Material::water;
    }
    lowest = std::ranges::min(heights);
    highest = std::ranges::max(heights);
  }

  void lay(ChunkDraft& draft) const {
    for (int rise = 0; rise < chunk_side; ++rise) {
      const int y = draft.corner.y + rise;
      const std::span<Material, layer_area> layer(&draft.voxels[rise * layer_area], layer_area);
      if (y == sea_level) {
        std::ranges::copy(sea_tops, layer.begin());
      } else {
        std::ranges::fill(layer, y <= lowest - soil_depth ? Material::stone
                                 : y < sea_level          ? Material::water
                                                          : Material::air);
      }
      if (y <= lowest - soil_depth || y > highest) continue;
      for (int i = 0; i < layer_area; ++i) {
        const auto depth = static_cast<std::int16_t>(heights[i] - y);
        const std::array choices{layer[i], tops[i], unders[i]};
        const Material soil = depth == 0 ? choices[1] : choices[2];
        layer[i] = depth < 0 ? choices[0] : depth < soil_depth ? soil : Material::stone;
      }
    }
  }

  std::array<std::int16_t, layer_area> heights{};
  std::array<Material, layer_area> tops{};
  std::array<Material, layer_area> unders{};
  std::array<Material, layer_area> sea_tops{};
  int lowest = 0;
  int highest = 0;
};

}  // namespace

Generator::Generator(const Landscape& landscape, const Legend& legend)
    : landscape_(landscape), legend_(legend), geography_(landscape.seed), underground_(landscape.seed) {
  if (landscape.land == Land::natural && landscape.version == 2) second_.emplace(landscape.seed);
}

Generator::Generator(const Landscape& landscape, const Blocks& blocks)
    : Generator(landscape, legend_of(blocks)) {}

Column Generator::column(ColumnPos at) const {
  if (landscape_.land == Land::natural && !second_) return natural_column(at);
  Column column;
  if (second_) {
    second_->make(at, [&](const ChunkDraft& draft) { column[chunk_of(draft.corner).level()] = pack(draft); });
    return column;
  }
  if (landscape_.land == Land::empty) return column;
  const int surface = chunk_of({0, flat_height, 0}).level();
  std::fill_n(column.begin(), surface, Chunk(legend_[index(Material::stone)]));
  const auto draft = std::make_unique<ChunkDraft>();
  draft->voxels.fill(Material::stone);
  std::fill(draft->voxels.end() - soil_depth * layer_area, draft->voxels.end(), Material::dirt);
  std::fill(draft->voxels.end() - layer_area, draft->voxels.end(), Material::grass);
  column[surface] = pack(*draft);
  return column;
}

Column Generator::natural_column(ColumnPos at) const {
  const HeightMap surface = geography_.height_map(at);
  const GroundLayers layers(surface);
  const CaveCeilings ceilings = ceilings_under(surface);
  const std::vector<Tree> trees = find_trees(landscape_.seed, at, surface, underground_);
  int top = std::max(layers.highest, sea_level);
  for (const Tree& tree : trees) top = std::max(top, tree.root.y + Tree::tallest);

  Column column;
  const auto draft = std::make_unique<ChunkDraft>();
  for (int level = 0; level <= chunk_of({0, top, 0}).level(); ++level) {
    draft->corner = chunk_at(at, level).corner();
    layers.lay(*draft);
    underground_.carve(*draft, ceilings, layers.highest);
    underground_.seed_ores(*draft);
    for (const Tree& tree : trees) grow(*draft, tree);
    if (draft->corner.y + chunk_side > layers.lowest) scatter_plants(*draft, landscape_.seed, surface);
    column[level] = pack(*draft);
  }
  return column;
}

Surface Generator::surface_at(int x, int z) const {
  const auto block = [&](Material material) { return legend_[index(material)]; };
  if (landscape_.land == Land::empty) return {.height = world_bottom};
  if (landscape_.land == Land::flat) return {flat_height, block(Material::grass), block(Material::dirt)};
  const auto seen = [&](const auto& ground, Material side, Canopy canopy) {
    const Material water = ground.frozen ? Material::ice : Material::water;
    return Surface{ground.height,        block(ground.top),
                   block(side),          block(ground.height < sea_level ? water : Material::air),
                   block(canopy.leaves), canopy.cover,
                   canopy.height};
  };
  if (second_) {
    const v2::Site site = v2::site_at(second_->relief(), x, z);
    return seen(site, site.rock, v2::canopy_over(site));
  }
  const Ground ground = geography_.probe(x, z);
  const Ground level = geography_.covered(ground, x, z, 0);
  return seen(level, geography_.covered(ground, x, z, chunk_side).top,
              canopy_over(landscape_.seed, level, x, z));
}

Chunk Generator::pack(const ChunkDraft& draft) const {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(draft.voxels.data());
  return Chunk::pack(std::span<const std::uint8_t, chunk_volume>(bytes, chunk_volume), legend_);
}

Stance Generator::spawn() const {
  if (landscape_.land != Land::natural)
    return {.feet = floor_of({0, flat_height + 1, 0}), .flying = landscape_.land == Land::empty};
  if (second_) return second_->spawn();
  Random random(landscape_.seed);
  for (int tries = 0;; ++tries) {
    // The search widens, and in the end accepts worse ground.
    const int range = 4 + 2 * tries;
    BlockPos place{4 * random.between(-range, range), 0, 4 * random.between(-range, range)};
    const Ground ground = geography_.probe(place.x, place.z);
    const bool pleasant = ground.biome == Biome::plains && ground.height >= 10;
    if (!pleasant && (tries < 1000 || ground.height < sea_level)) continue;

    place.y = ground.height;
    const Column there = column(chunk_of(place).column());
    const auto is_air = [&](int rise) {
      const BlockPos block = place + BlockPos{0, rise, 0};
      return there[chunk_of(block).level()].at(voxel_of(block)) == legend_[index(Material::air)];
    };
    if (!is_air(0) && std::ranges::all_of(std::array{1, 2, 3, 4, 5, 6, 7}, is_air))
      return {.feet = floor_of(place + BlockPos{0, 1, 0}), .yaw = best_view_from(place)};
  }
}

/// Where the ground falls away close by, though not into the sea, and rises far off.
Angle Generator::best_view_from(BlockPos place) const {
  const auto worth = [&](Angle yaw) {
    const auto height_at = [&](float distance) {
      const Vec2 way = yaw.direction() * (distance / 4);
      return geography_.probe(place.x + 4 * round_to_int(way.y), place.z + 4 * round_to_int(way.x)).height;
    };
    const auto wet = std::ranges::count_if(std::array{32.0F, 64.0F, 96.0F},
                                           [&](float distance) { return height_at(distance) < sea_level; });
    return std::pair(-wet, height_at(180) - 6 * height_at(16) - 3 * height_at(48));
  };
  Angle best;
  for (int turn = 1; turn < 16; ++turn) {
    const Angle yaw = Angle::from_units(turn * Angle::full_turn / 16);
    if (worth(yaw) > worth(best)) best = yaw;
  }
  return best;
}

}  // namespace parlor::voxel
