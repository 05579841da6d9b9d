#include <set>
#include <thread>

#include "voxel/io/world_info.hpp"
#include "voxel/tests/fixtures/worlds.hpp"
#include "voxel/tests/terrain_hash.hpp"

namespace parlor::voxel::v2 {
namespace {

constexpr BlockPos up{0, 1, 0};

/// The generated ground of version 2, by material.
class Region {
 public:
  explicit Region(std::uint32_t of_seed)
      : seed(of_seed), generator(numbered_generator({.version = 2, .seed = seed})), relief(seed) {}

  Material at(BlockPos block) {
    const ChunkPos chunk = chunk_of(block);
    auto found = columns_.find(chunk.column());
    if (found == columns_.end())
      found = columns_.emplace(chunk.column(), generator.column(chunk.column())).first;
    return static_cast<Material>(found->second[chunk.level()].at(voxel_of(block)));
  }

  /// The ground at places along a line.
  void walk(int from, auto visit) const {
    for (int x = from; x < from + 240'000; x += 48) {
      const Site site = site_at(relief, x, from);
      visit(BlockPos{x, site.height, from}, site);
    }
  }

  [[nodiscard]] std::map<Biome, BlockPos> biomes(int from = 0) const {
    std::map<Biome, BlockPos> found;
    walk(from, [&](BlockPos place, const Site& site) { found.try_emplace(site.biome, place); });
    return found;
  }

  /// Places in the sea with a high cliff beside them.
  [[nodiscard]] std::vector<BlockPos> sea_cliffs(std::size_t count) const {
    std::vector<BlockPos> found;
    for (int x = 0; found.size() < count; x += 16) {
      if (site_at(relief, x, 0).height < sea_level && site_at(relief, x, 12).height > 25) {
        found.push_back({x, sea_level, 0});
        x += 400;
      }
    }
    return found;
  }

  /// The first of each kind.
  [[nodiscard]] std::map<Landmark::Kind, Landmark> landmarks() const {
    std::map<Landmark::Kind, Landmark> found;
    for (int x = -4000; x < 4000; x += 4) {
      if (const auto one = find_landmark(relief, seed, {x, -9})) found.try_emplace(one->kind, *one);
    }
    return found;
  }

  std::uint32_t seed;
  Generator generator;
  Relief relief;

 private:
  std::map<ColumnPos, Column> columns_;
};

bool is_ground(Material material) {
  return (material >= Material::stone && material < Material::tuft) || material >= Material::silt;
}

/// The whole width of the column that `place` is in.
BlockBox slab_at(BlockPos place, int from_y, int to_y) {
  const BlockPos corner = chunk_of(place).corner();
  return {{corner.x, from_y, corner.z}, {corner.x + chunk_side - 1, to_y, corner.z + chunk_side - 1}};
}

TEST(TerrainV2, IsPinned) {
  EXPECT_EQ(second_terrain_hash(0), 2715183175753781379U);
  EXPECT_EQ(second_terrain_hash(7), 13207164263708839209U);
  const Region region(7);
  StateHash hash;
  const auto add = [&](BlockPos place) {
    hash.add(hash_of(region.generator.column(chunk_of(place).column())));
  };
  for (const auto& [biome, place] : region.biomes()) add(place);
  for (const auto& [kind, landmark] : region.landmarks()) add(landmark.origin);
  for (const BlockPos place : region.sea_cliffs(2)) add(place);
  EXPECT_EQ(hash.value(), 8916263676320145192U);
}

TEST(TerrainV2, IsWhatANewWorldHasWhileAnOldOneKeepsTheFirst) {
  const Buffer created = world_kind().create({{"seed", "7"}}).value();
  EXPECT_EQ(WorldReader::from_bytes(created, Budget::of_owner()).info().landscape.version, 2);
  const Landscape first{.version = 1, .seed = 7};
  EXPECT_EQ(info_from_json(info_to_json(new_world("Old", first)), {}).landscape, first);
  EXPECT_NE(hash_of(numbered_generator(first).column({})), hash_of(Region(7).generator.column({})));
}

TEST(TerrainV2, IsTheSameInAnyOrderAndOnAnyThreads) {
  const Region region(3);
  std::vector<std::uint64_t> forward(8);
  std::vector<std::uint64_t> backward(8);
  {
    const std::jthread other([&] {
      for (int x = 7; x >= 0; --x) backward[x] = hash_of(region.generator.column({x, 0}));
    });
    for (int x = 0; x < 8; ++x) forward[x] = hash_of(region.generator.column({x, 0}));
  }
  EXPECT_EQ(forward, backward);
}

TEST(TerrainV2, HasEveryBiomeAndHighPeaksABillionBlocksOutAsAtTheOrigin) {
  const Region region(7);
  for (const int from : {0, -world_reach, world_reach - 240'000}) {
    EXPECT_EQ(region.biomes(from).size(), biome_count) << from;
    int highest = 0;
    int walkable = 0;
    int places = 0;
    region.walk(from, [&](BlockPos place, const Site&) {
      highest = std::max(highest, place.y);
      walkable += std::abs(site_at(region.relief, place.x + 4, place.z).height - place.y) <= 4 ? 1 : 0;
      ++places;
    });
    EXPECT_GT(highest, 250) << from;
    EXPECT_LT(highest, world_top - Tree::tallest) << from;
    EXPECT_GT(walkable, places * 85 / 100) << from;
  }
}

TEST(TerrainV2, TheSurfaceIsThatOfTheRealColumns) {
  Region region(7);
  const Underground caves(7);
  int compared = 0;
  for (const int from : {0, -world_reach}) {
    for (const auto& [biome, place] : region.biomes(from)) {
      const auto landmark = find_landmark(region.relief, 7, chunk_of(place).column());
      slab_at(place, 0, 0).for_each([&](BlockPos at) {
        if (at.x % 4 != 0 || at.z % 4 != 0) return;
        const Surface surface = region.generator.surface_at(at.x, at.z);
        at.y = surface.height;
        if (caves.may_be_hollow(at) || (landmark && landmark->is_within(0, at))) return;
        ++compared;
        const Material top = region.at(at);
        const bool is_ore = top >= Material::coal && top <= Material::diamond;
        EXPECT_EQ(static_cast<BlockId>(is_ore ? Material::stone : top), surface.top);
        const Material over = region.at({at.x, std::max(at.y + 1, sea_level), at.z});
        if (at.y >= sea_level) {
          EXPECT_EQ(surface.water, BlockId::air);
          // A boulder is cobblestone.
          EXPECT_TRUE(!is_ground(over) || over == Material::cobblestone);
        } else if (over != Material::mangrove_log) {
          EXPECT_EQ(static_cast<BlockId>(over), surface.water);
        }
      });
    }
  }
  EXPECT_GT(compared, 2000);
}

TEST(TerrainV2, TheTreeCoverOfTheSurfaceIsNearThatOfTheRealCrowns) {
  Region region(7);
  const auto places = region.biomes();
  for (const Biome biome : {Biome::forest, Biome::birch_wood, Biome::taiga, Biome::grove, Biome::jungle}) {
    int told = 0;
    int real = 0;
    const BlockPos from = places.at(biome);
    BlockBox{{}, {23, 0, 23}}.for_each([&](BlockPos step) {
      const BlockPos at{from.x + 4 * step.x, 0, from.z + 4 * step.z};
      const Surface surface = region.generator.surface_at(at.x, at.z);
      told += surface.tree_cover;
      int y = surface.height + Tree::tallest;
      while (y > surface.height && region.at({at.x, y, at.z}) == Material::air) --y;
      const Material top = region.at({at.x, y, at.z});
      const bool is_crown = (top > Material::water && top < Material::oak_log) || top == Material::blossom ||
                            top == Material::mangrove_leaves;
      real += is_crown ? 255 : 0;
    });
    EXPECT_NEAR(static_cast<double>(told) / real, 1, 0.35) << index(biome);
  }
}

TEST(TerrainV2, AllWaterIsLevelAndHeldIn) {
  Region region(7);
  std::vector<BlockPos> places = region.sea_cliffs(4);
  for (const Biome biome : {Biome::ocean, Biome::river, Biome::swamp, Biome::beach})
    places.push_back(region.biomes().at(biome));
  places.push_back(region.landmarks().at(Landmark::Kind::arch).origin);
  int water = 0;
  for (const BlockPos place : places) {
    slab_at(place, -42, 4).for_each([&](BlockPos at) {
      if (region.at(at) != Material::water) return;
      ++water;
      ASSERT_LE(at.y, sea_level);
      for (const Side side : all_sides)
        ASSERT_TRUE(region.at(at + step_to(side)) != Material::air ||
                    (side == Side::up && at.y == sea_level));
    });
  }
  EXPECT_GT(water, 5000);
}

TEST(TerrainV2, CliffsOverhang) {
  Region region(7);
  const Underground caves(7);
  int sheltered = 0;
  for (const BlockPos place : region.sea_cliffs(4)) {
    const BlockBox slab = slab_at(place, 4, 40);
    const SiteMap sites(region.relief, chunk_of(place).column());
    slab.for_each([&](BlockPos at) {
      const bool is_under_ground = at.y < sites(at.x - slab.min.x, at.z - slab.min.z).height;
      if (is_under_ground && region.at(at) == Material::air && !caves.may_be_hollow(at)) ++sheltered;
    });
  }
  EXPECT_GT(sheltered, 1000);
}

TEST(TerrainV2, HasCavesAndOresUnderground) {
  Region region(7);
  std::map<Material, int> counts;
  BlockBox{{0, -110, 0}, {63, -50, 63}}.for_each([&](BlockPos at) { ++counts[region.at(at)]; });
  EXPECT_GT(counts[Material::air], 2000);
  EXPECT_GT(counts[Material::stone], 4 * counts[Material::air]);
  EXPECT_GE(counts.size(), 6U);
}

TEST(TerrainV2, EverySpeciesKeepsWithinTheReachThatColumnsAllowFor) {
  for (std::size_t kind = 0; kind <= index(Species::boulder); ++kind) {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
      const Tree tree{{16, 4, 16}, static_cast<Species>(kind), seed};
      const BlockBox reach{tree.root - BlockPos{Tree::spread, 1, Tree::spread},
                           tree.root + BlockPos{Tree::spread, Tree::tallest, Tree::spread}};
      ChunkDraft draft{};
      grow(draft, tree);
      EXPECT_NE(*draft.find(tree.root), Material::air) << kind;
      reach.for_each([&](BlockPos at) { *draft.find(at) = Material::air; });
      EXPECT_EQ(draft.voxels, ChunkDraft{}.voxels) << kind;
    }
  }
}

/// Built alone, on level ground, with its origin there.
std::map<BlockPos, Material> built_at(Landmark landmark, BlockPos origin, const SiteMap& level) {
  landmark.origin = origin;
  std::map<BlockPos, Material> blocks;
  const BlockPos reach = landmark.reach();
  BlockBox{origin - reach - up, origin + reach + BlockPos{0, Landmark::tallest, 0}}.for_each_chunk(
      [&](ChunkPos chunk) {
        ChunkDraft draft{.corner = chunk.corner()};
        build(draft, level, landmark);
        for (int voxel = 0; voxel < chunk_volume; ++voxel) {
          if (draft.voxels[voxel] != Material::air)
            blocks[draft.corner + offset_of(voxel) - origin] = draft.voxels[voxel];
        }
      });
  return blocks;
}

TEST(TerrainV2, ALandmarkIsTheSameWhereverChunkBordersCutItAndDecaysByItsSeed) {
  const Region region(7);
  const auto landmarks = region.landmarks();
  ASSERT_EQ(landmarks.size(), index(Landmark::Kind::arch) + 1);
  for (auto [kind, landmark] : landmarks) {
    const auto whole = built_at(landmark, {16, 40, 16}, SiteMap({.height = 40}));
    EXPECT_GT(whole.size(), 30U);
    EXPECT_EQ(built_at(landmark, {-1, 62, 33}, SiteMap({.height = 62})), whole) << index(kind);
    ++landmark.seed;
    EXPECT_NE(built_at(landmark, {16, 40, 16}, SiteMap({.height = 40})), whole) << index(kind);
  }
}

TEST(TerrainV2, EveryColumnThatALandmarkReachesBuildsItsPart) {
  Region region(7);
  int crossings = 0;
  for (const auto& [kind, landmark] : region.landmarks()) {
    const BlockBox box{landmark.origin - landmark.reach(),
                       landmark.origin + landmark.reach() + BlockPos{0, Landmark::tallest, 0}};
    box.for_each_chunk([&](ChunkPos chunk) {
      ChunkDraft alone{.corner = chunk.corner()};
      build(alone, SiteMap(region.relief, chunk.column()), landmark);
      for (int voxel = 0; voxel < chunk_volume; ++voxel) {
        if (alone.voxels[voxel] == Material::air) continue;
        crossings += chunk.column() != chunk_of(landmark.origin).column() ? 1 : 0;
        ASSERT_EQ(region.at(alone.corner + offset_of(voxel)), alone.voxels[voxel]) << index(kind);
      }
    });
  }
  EXPECT_GT(crossings, 500);
}

TEST(TerrainV2, APlayerStartsOnTurfUnderTheSkyWithNothingJustAhead) {
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    Region region(seed);
    const Stance start = region.generator.spawn();
    const BlockPos feet = start.feet.block();
    EXPECT_THAT(region.at(feet - up), testing::AnyOf(Material::grass, Material::dry_grass)) << seed;
    for (int rise = 1; rise < 40; ++rise)
      EXPECT_EQ(region.at(feet + BlockPos{0, rise, 0}), Material::air) << seed;
    for (int step = 1; step < 16; ++step) {
      const Vec2 way = start.yaw.direction() * static_cast<float>(step);
      EXPECT_EQ(region.at(feet + BlockPos{round_to_int(way.y), 2, round_to_int(way.x)}), Material::air)
          << seed;
    }
  }
}

}  // namespace
}  // namespace parlor::voxel::v2
