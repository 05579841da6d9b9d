#include "core/random.hpp"
#include "voxel/tests/staging.hpp"

namespace parlor::voxel {
namespace {

TEST(Palette, AgreesWithAPlainArrayAtEveryWidth) {
  Random random(1);
  Chunk chunk;
  std::vector<BlockId> plain(chunk_volume);
  const auto expect_same = [&] {
    for (int voxel = 0; voxel < chunk_volume; ++voxel) ASSERT_EQ(chunk.at(voxel), plain[voxel]) << voxel;
  };
  for (const auto [kinds, bits] : {std::pair{1, 0}, {2, 1}, {4, 2}, {16, 4}, {256, 8}, {500, 16}}) {
    for (int change = 0; change < 6000; ++change) {
      const auto voxel = static_cast<int>(random.below(chunk_volume));
      chunk.set(voxel, plain[voxel] = static_cast<BlockId>(random.below(kinds)));
    }
    EXPECT_EQ(chunk.bits(), bits);
    expect_same();
    chunk = Chunk::from_parts(chunk.palette(), chunk.words()).value();
  }
  for (int voxel = 0; voxel < chunk_volume; ++voxel)
    chunk.set(voxel, plain[voxel] = static_cast<BlockId>(7 + voxel % 3));
  chunk.compact();
  EXPECT_EQ(chunk.bits(), 2);
  expect_same();
}

TEST(Palette, PartsThatDoNotAgreeAreRefused) {
  const std::vector three(3, BlockId::air);
  EXPECT_TRUE(Chunk::from_parts(three, std::vector<std::uint64_t>(1024, 2)));
  EXPECT_FALSE(Chunk::from_parts(three, std::vector<std::uint64_t>(1024, 3)));
  EXPECT_FALSE(Chunk::from_parts(three, std::vector<std::uint64_t>(512)));
  EXPECT_FALSE(Chunk::from_parts({}, {}));
}

TEST(Building, FencesJoinEachOtherWallsAndGatesAndPartAgain) {
  Yard yard;
  const char* fence = "fence[type=oak,east=0,north=0,west=0,south=0]";
  yard.put({}, fence);
  EXPECT_EQ(yard.name_at({}), fence);
  yard.put({1, 0, 0}, fence);
  yard.put({0, 0, 1}, "rock[type=stone]");
  yard.put({-1, 0, 0}, "fence_gate[open=false,type=oak,face=east]", Facing::north);
  yard.put({0, 0, -1}, "fence_gate[open=false,type=oak,face=east]", Facing::north);
  EXPECT_EQ(yard.name_at({}), "fence[type=oak,east=1,north=1,west=1,south=0]");
  EXPECT_EQ(yard.name_at({1, 0, 0}), "fence[type=oak,east=0,north=0,west=1,south=0]");
  yard.touch({.target = {}});
  EXPECT_EQ(yard.name_at({1, 0, 0}), fence);
  yard.touch({BlockAction::Verb::use, {-1, 0, 0}});
  EXPECT_EQ(yard.name_at({-1, 0, 0}), "fence_gate[open=true,type=oak,face=south]");
}

TEST(Building, BothHalvesOfADoorArePlacedOpenedAndBrokenTogether) {
  Yard yard;
  const char* door = "door[type=oak,face=east,open=false,part=lower]";
  yard.blocks[{5, 1, 0}] = stone();
  yard.put({5, 0, 0}, door);
  EXPECT_EQ(yard.name_at({5, 0, 0}), "air");
  yard.put({}, door, Facing::east);
  yard.touch({BlockAction::Verb::use, {0, 1, 0}});
  EXPECT_EQ(yard.name_at({}), "door[type=oak,face=west,open=true,part=lower]");
  EXPECT_EQ(yard.name_at({0, 1, 0}), "door[type=oak,face=west,open=true,part=upper]");
  yard.touch({.target = {}});
  EXPECT_EQ(yard.name_at({0, 1, 0}), "air");
}

TEST(Building, ABlockIsPosedByTheSideThatItIsPutOn) {
  Yard yard;
  yard.blocks[{0, 5, 0}] = stone();
  const auto put_on = [&](Side side, bool upper, const char* item) {
    yard.touch({BlockAction::Verb::place, {0, 5, 0}, side, upper, Facing::west, named(item)});
    return yard.name_at(BlockPos{0, 5, 0} + step_to(side));
  };
  EXPECT_EQ(put_on(Side::east, false, "log[type=oak,axis=y]"), "log[type=oak,axis=x]");
  EXPECT_EQ(put_on(Side::west, true, "slab[of=rock-stone,half=bottom]"), "slab[of=rock-stone,half=top]");
  EXPECT_EQ(put_on(Side::down, false, "stairs[of=plank-oak,face=south,half=bottom]"),
            "stairs[of=plank-oak,face=east,half=top]");
  EXPECT_EQ(put_on(Side::north, false, "torch[face=up]"), "torch[face=north]");
  EXPECT_EQ(put_on(Side::up, false, "torch[face=east]"), "torch[face=up]");
  yard.touch({.target = {0, 5, 0}});
  EXPECT_EQ(yard.name_at({0, 5, -1}), "air");
  EXPECT_EQ(yard.name_at({0, 6, 0}), "air");
  EXPECT_EQ(yard.name_at({1, 5, 0}), "log[type=oak,axis=x]");
}

TEST(Building, NothingIsPutAboveTheWorld) {
  const Yard yard;
  EXPECT_TRUE(plan({BlockAction::Verb::place, {0, world_top - 1, 0}, Side::up, false, {}, stone()},
                   all_blocks(), yard.read)
                  .empty());
}

TEST(Blocks, FitInAVertex) {
  EXPECT_LE(all_blocks().textures.size(), 512U);
  for (const Block& block : all_blocks().all) EXPECT_LE(block.boxes.size(), 256U);
}

TEST(VoxelRules, ABadFileIsRefusedWithItsLineAndKey) {
  const std::string start = "game = \"voxel\"\nversion = 1\n";
  EXPECT_EQ(read_rules(start + "player.reach = 5").value().rules.reach, 5);
  EXPECT_EQ(read_rules(start + "player.height = 1").error().at(0).text(),
            "line 3, player.height: eye_height must be less than height");
}

}  // namespace
}  // namespace parlor::voxel
