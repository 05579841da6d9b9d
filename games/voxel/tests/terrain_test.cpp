#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "voxel/tests/staging.hpp"
#include "voxel/tests/terrain_hash.hpp"

namespace parlor::voxel {
namespace {

/// Generated ground, by material.
class Country {
 public:
  explicit Country(std::uint32_t seed) : generator(numbered_generator({.version = 1, .seed = seed})) {}

  Material at(BlockPos block) {
    const ChunkPos chunk = chunk_of(block);
    if (!columns_.contains(chunk.column())) columns_[chunk.column()] = generator.column(chunk.column());
    return static_cast<Material>(columns_[chunk.column()][chunk.level()].at(voxel_of(block)));
  }

  /// The first place of each biome along a line.
  [[nodiscard]] std::map<Biome, BlockPos> biomes(int from) const {
    std::map<Biome, BlockPos> found;
    for (int x = from; x < from + 60'000; x += 8)
      found.try_emplace(generator.geography().probe(x, from).biome, x, 0, from);
    return found;
  }

  Generator generator;

 private:
  std::map<ColumnPos, Column> columns_;
};

bool is_log(Material material) { return material >= Material::oak_log && material <= Material::cactus; }

TEST(Terrain, Version1IsPinned) {
  EXPECT_EQ(terrain_hash(0), 8846617464661898889U);
  EXPECT_EQ(terrain_hash(7), 12325017889633920079U);
  EXPECT_EQ(hash_of(numbered_generator({.land = Land::flat}).column({3, 4})), 1531556892093863394U);
}

TEST(Terrain, IsMadeOfBlocksThatExist) {
  for (const std::string_view name : material_names) EXPECT_TRUE(all_blocks().find(name)) << name;
}

TEST(Terrain, IsTheSameInAnyOrderAndOnAnyThreads) {
  const Generator generator = numbered_generator({.version = 1, .seed = 3});
  std::vector<std::uint64_t> forward(12);
  std::vector<std::uint64_t> scattered(12);
  for (int x = 0; x < 12; ++x) forward[x] = hash_of(generator.column({x, 0}));
  {
    std::vector<std::jthread> threads;
    threads.reserve(3);
    for (int last = 11; last > 8; --last) {
      threads.emplace_back([&, last] {
        for (int x = last; x >= 0; x -= 3) scattered[x] = hash_of(generator.column({x, 0}));
      });
    }
  }
  EXPECT_EQ(forward, scattered);
}

TEST(Terrain, HasEveryBiomeAndIsAsSmoothTenMillionBlocksOutAsAtTheOrigin) {
  const Country country(7);
  const auto roughness = [&](int from) {
    double steps = 0;
    int cliffs = 0;
    for (int i = 0; i < 300; ++i) {
      const HeightMap surface =
          country.generator.geography().height_map({from / chunk_side + 9 * i, from / chunk_side});
      for (int x = 0; x < chunk_side; ++x) {
        const int step = std::abs(surface(x, 5).height - surface(x + 1, 5).height);
        steps += step;
        cliffs += step > 12 ? 1 : 0;
      }
    }
    EXPECT_EQ(cliffs, 0);
    EXPECT_EQ(country.biomes(from).size(), index(Biome::mountains) + 1) << from;
    return steps;
  };
  const double at_home = roughness(0);
  for (const int far : {10'000'000, -999'000'000}) EXPECT_NEAR(roughness(far) / at_home, 1, 0.3);
}

TEST(Terrain, RiversAndSeasAreLevelAndHaveNoOpenSides) {
  Country country(7);
  for (const Biome biome : {Biome::river, Biome::ocean}) {
    const BlockPos place = country.biomes(0).at(biome);
    int water = 0;
    BlockBox{place - BlockPos{20, 12, 20}, place + BlockPos{20, 4, 20}}.for_each([&](BlockPos at) {
      if (country.at(at) != Material::water) return;
      ++water;
      ASSERT_LE(at.y, sea_level);
      for (const Side side : all_sides)
        ASSERT_TRUE(country.at(at + step_to(side)) != Material::air ||
                    (side == Side::up && at.y == sea_level));
    });
    EXPECT_GT(water, 100);
  }
}

TEST(Terrain, ATreeCrossesChunkBordersWhole) {
  Country country(7);
  const Underground caves(7);
  std::set<Species> kinds;
  int crossings = 0;
  for (const auto& [biome, place] : country.biomes(0)) {
    for (int east = 0; east < 3; ++east) {
      const ColumnPos column = chunk_of(place).column() + ColumnPos{east, 0};
      for (const Tree& tree :
           find_trees(7, column, country.generator.geography().height_map(column), caves)) {
        if (chunk_of(tree.root).column() != column) continue;
        kinds.insert(tree.species);
        // The same tree alone, in the middle of a chunk, shows what it should look like.
        ChunkDraft alone{.corner = chunk_of(tree.root).corner()};
        const BlockPos root{alone.corner.x + 16, tree.root.y, alone.corner.z + 16};
        grow(alone, {root, tree.species, tree.seed});
        for (int voxel = 0; voxel < chunk_volume; ++voxel) {
          if (alone.voxels[voxel] == Material::air) continue;
          const BlockPos at = alone.corner + offset_of(voxel) - root + tree.root;
          crossings += chunk_of(at).column() != column ? 1 : 0;
          ASSERT_LE(std::max(std::abs(at.x - tree.root.x), std::abs(at.z - tree.root.z)), Tree::spread);
          ASSERT_NE(country.at(at), Material::air);
        }
        ASSERT_TRUE(is_log(country.at(tree.root)));
        ASSERT_NE(country.at(tree.root - BlockPos{0, 1, 0}), Material::air);
      }
    }
  }
  EXPECT_GT(crossings, 100);
  EXPECT_GE(kinds.size(), 5U);
}

TEST(Terrain, TheSurfaceIsThatOfTheRealColumns) {
  Country country(7);
  const Underground caves(7);
  int compared = 0;
  for (const auto& [biome, place] : country.biomes(0)) {
    for (int step = 0; step < 64; ++step) {
      BlockPos at = place + BlockPos{step % 8 * 4, 0, step / 8 * 4};
      const Surface surface = country.generator.surface_at(at.x, at.z);
      at.y = surface.height;
      if (caves.may_be_hollow(at)) continue;
      ++compared;
      EXPECT_THAT(static_cast<BlockId>(country.at(at)), testing::AnyOf(surface.top, surface.side));
      const Material over = country.at({at.x, std::max(at.y + 1, sea_level), at.z});
      if (at.y < sea_level) {
        EXPECT_EQ(static_cast<BlockId>(over), surface.water);
      } else {
        EXPECT_TRUE(over < Material::stone || over >= Material::tuft);
        EXPECT_EQ(surface.water, BlockId::air);
      }
    }
  }
  EXPECT_GT(compared, 500);
}

TEST(Terrain, FlatLandHasOneSurfaceAndEmptyLandNone) {
  const Surface flat = Generator({.land = Land::flat}, all_blocks()).surface_at(-400, 8);
  EXPECT_EQ(flat.height, -1);
  EXPECT_EQ(flat.top, named("soil[type=grass]"));
  EXPECT_EQ(Generator({.land = Land::empty}, all_blocks()).surface_at(-400, 8).top, BlockId::air);
}

TEST(Terrain, HasCavesAndOresUnderground) {
  Country country(7);
  std::map<Material, int> counts;
  BlockBox{{0, -110, 0}, {63, -50, 63}}.for_each([&](BlockPos at) { ++counts[country.at(at)]; });
  EXPECT_GT(counts[Material::air], 2000);
  EXPECT_GT(counts[Material::stone], 4 * counts[Material::air]);
  EXPECT_GE(counts.size(), 6U);
}

TEST(Terrain, APlayerStartsOnDryGroundUnderTheSky) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    Country country(seed);
    const BlockPos feet = country.generator.spawn().feet.block();
    EXPECT_GE(country.at(feet - BlockPos{0, 1, 0}), Material::stone) << seed;
    EXPECT_EQ(country.at(feet + BlockPos{0, 1, 0}), Material::air) << seed;
  }
}

TEST(Terrain, APlayerStartsFacingLand) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    Country country(seed);
    const Stance start = country.generator.spawn();
    const Vec2 way = start.yaw.direction() * 16;
    const BlockPos ahead = start.feet.block() + BlockPos{4 * round_to_int(way.y), 0, 4 * round_to_int(way.x)};
    EXPECT_NE(country.at({ahead.x, sea_level - 1, ahead.z}), Material::water) << seed;
  }
}

}  // namespace
}  // namespace parlor::voxel
