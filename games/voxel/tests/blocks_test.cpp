#include <bitset>
#include <set>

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

TEST(Building, PanesAndWallsJoinEachOtherGlassAndTheBackOfStairsButNotFences) {
  Yard yard;
  yard.put({}, "pane[color=red,east=0,north=0,west=0,south=0]");
  yard.put({1, 0, 0}, "wall[of=brick-clay,east=0,north=0,west=0,south=0]");
  yard.put({-1, 0, 0}, "fence[type=oak,east=0,north=0,west=0,south=0]");
  yard.put({0, 0, 1}, "stairs[of=plank-oak,face=south,half=bottom]", Facing::north);
  yard.put({0, 0, -1}, "stairs[of=plank-oak,face=south,half=bottom]", Facing::north);
  yard.put({2, 0, 0}, "glass");
  yard.put({-2, 0, 0}, "trapdoor[type=oak,face=south,half=bottom,open=false]");
  EXPECT_EQ(yard.name_at({}), "pane[color=red,east=1,north=1,west=0,south=0]");
  EXPECT_EQ(yard.name_at({1, 0, 0}), "wall[of=brick-clay,east=1,north=0,west=1,south=0]");
  EXPECT_EQ(yard.name_at({-1, 0, 0}), "fence[type=oak,east=0,north=0,west=0,south=0]");
}

TEST(Building, ALadderNeedsAWallALanternHangsAndATrapdoorOpens) {
  Yard yard;
  yard.put({}, "ladder[type=oak,face=south]");
  EXPECT_EQ(yard.name_at({}), "air");
  yard.blocks[{1, 0, 0}] = yard.blocks[{5, 3, 0}] = stone();
  yard.put({}, "ladder[type=oak,face=south]");
  EXPECT_EQ(yard.name_at({}), "ladder[type=oak,face=west]");
  yard.touch(
      {BlockAction::Verb::place, {5, 3, 0}, Side::down, false, {}, named("lantern[type=iron,half=bottom]")});
  EXPECT_EQ(yard.name_at({5, 2, 0}), "lantern[type=iron,half=top]");
  yard.put({9, 0, 0}, "trapdoor[type=oak,face=south,half=bottom,open=false]", Facing::east);
  yard.touch({BlockAction::Verb::use, {9, 0, 0}});
  EXPECT_EQ(yard.name_at({9, 0, 0}), "trapdoor[type=oak,face=west,half=bottom,open=true]");
}

/// The sixteenths that a block fills, each put where `move` says.
std::bitset<4096> filled_by(const Block& block, auto move) {
  std::bitset<4096> filled;
  for (const Cuboid& box : block.boxes) {
    BlockBox{box.min, box.max - BlockPos{1, 1, 1}}.for_each(
        [&](BlockPos at) { filled.set(BlockBox{{}, {15, 15, 15}}.index_of(move(at))); });
  }
  return filled;
}

TEST(Building, ATurnedOrMirroredBlockHasTheTurnedOrMirroredShape) {
  const Blocks& blocks = all_blocks();
  std::set<std::string> shapes;
  for (std::size_t place = 0; place < blocks.all.size(); ++place) {
    const auto id = static_cast<BlockId>(place);
    const Block& block = blocks[id];
    const BlockId image = mirrored(id, blocks);
    ASSERT_EQ(mirrored(image, blocks), id) << block.name;
    ASSERT_EQ(blocks[image].item, block.item) << block.name;
    if (block.form != Form::boxes) continue;
    const std::string shape = block.title.substr(0, block.title.find(' ')) +
                              std::to_string(block.boxes.size()) +
                              std::string(block.traits.begin(), block.traits.end());
    if (!shapes.insert(shape).second) continue;
    EXPECT_EQ(filled_by(blocks[image], std::identity()),
              filled_by(block, [](BlockPos at) { return BlockPos{15 - at.x, at.y, at.z}; }))
        << block.name;
    EXPECT_EQ(filled_by(blocks[rotated(id, 1, blocks)], std::identity()),
              filled_by(block, [](BlockPos at) { return BlockPos{15 - at.z, at.y, at.x}; }))
        << block.name;
  }
  const BlockId furnace = mirrored(named("furnace[type=stone,face=east]"), blocks);
  EXPECT_EQ(blocks.textures[index(blocks[furnace].boxes[0].textures[index(Side::west)])], "furnace");
}

TEST(Blocks, FlowingWaterIsAsDeepAsItsLevelAndIsNoItem) {
  for (int level = 1; level <= full_water_level; ++level) {
    const Block& block = all_blocks()[named("flowing_water[level=" + std::to_string(level) + "]")];
    EXPECT_EQ(block.level, level);
    EXPECT_EQ(block.form, Form::water);
    EXPECT_EQ(block.boxes.at(0).max, (BlockPos{16, 2 * level, 16}));
    EXPECT_EQ(block.item, named("water"));
    EXPECT_EQ(block.desktop, named("water"));
  }
  EXPECT_EQ(std::ranges::count_if(all_blocks().all, &Block::level), full_water_level);
}

TEST(Blocks, ReachThePageWholeInUnderAHundredKilobytes) {
  Buffer message;
  encode(Update(MatchInfo{.blocks = all_blocks()}), message);
  EXPECT_LT(message.size(), 100'000U);
  const Blocks got = std::get<MatchInfo>(decode_update(message).value()).blocks;
  const auto fields = [](const Block& one) {
    return std::tie(one.name, one.title, one.item, one.form, one.sound, one.glow, one.passable, one.mounted,
                    one.joining, one.level, one.traits, one.boxes);
  };
  EXPECT_TRUE(std::ranges::equal(got.all, all_blocks().all, {}, fields, fields));
}

TEST(Blocks, APageTakesNoNameOfMoreThan256Bytes) {
  for (const std::size_t size : {256, 257}) {
    Blocks blocks = all_blocks();
    blocks.all.back().name = std::string(size, 'a');
    Buffer message;
    encode(Update(MatchInfo{.blocks = blocks}), message);
    EXPECT_EQ(decode_update(message).has_value(), size == 256);
  }
}

TEST(Blocks, FitInAVertex) {
  constexpr std::size_t most_of_a_kind = 4;
  EXPECT_LE(all_blocks().textures.size() + most_of_a_kind * max_blocks_in_world, 512U);
  std::map<BlockId, std::set<TextureId>> by_item;
  for (const Block& block : all_blocks().all) {
    for (const Cuboid& box : block.boxes)
      by_item[block.item].insert(box.textures.begin(), box.textures.end());
    EXPECT_LE(by_item[block.item].size(), most_of_a_kind) << block.name;
  }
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
