#include "voxel/sim/box_edits.hpp"

#include "voxel/tests/staging.hpp"

namespace parlor::voxel {
namespace {

class BoxTools : public testing::Test, public Yard {
 protected:
  static constexpr const char* oak_door = "door[type=oak,face=south,open=false,part=lower]";
  static constexpr const char* oak_stairs = "stairs[of=plank-oak,face=south,half=bottom]";
  static constexpr const char* lone_fence = "fence[type=oak,east=0,north=0,west=0,south=0]";

  void make(const std::vector<Change>& changes) {
    for (const auto& [at, block] : changes) blocks[at] = block;
  }
  void fill(BlockPos from, BlockPos to, std::string_view item, Facing looking = Facing::north) {
    make(plan_fill({BoxEdit::Verb::fill, from, to, named(item), {}, looking}, all_blocks(), read));
  }
  void replace(BlockPos from, BlockPos to, std::string_view old, std::string_view item) {
    make(plan_fill({BoxEdit::Verb::replace, from, to, named(item), named(old)}, all_blocks(), read));
  }
  void paste(const BlockBox& copied, BlockPos corner, int turns) {
    make(plan_paste({.from = corner, .turns = turns}, copy_of(copied, all_blocks(), read), all_blocks(),
                    read));
  }
};

TEST_F(BoxTools, FillingARowIsPlacingEachBlockByHand) {
  for (const Block& block : all_blocks().all) {
    if (&all_blocks()[block.item] != &block) continue;
    for (const Facing looking : {Facing::east, Facing::north}) {
      blocks = {{{3, 0, 0}, named(lone_fence)}};
      Yard by_hand{.blocks = blocks};
      for (int x = 0; x < 3; ++x) by_hand.put({x, 0, 0}, block.name, looking);
      fill({}, {2, 0, 0}, block.name, looking);
      ASSERT_EQ(blocks, by_hand.blocks) << block.name;
    }
  }
}

TEST_F(BoxTools, ADoorIsFilledInWholeOrNotAtAll) {
  blocks[{1, 3, 0}] = stone();
  fill({}, {1, 2, 0}, oak_door, Facing::east);
  for (const BlockPos at : {BlockPos{}, BlockPos{1, 0, 0}, BlockPos{0, 2, 0}}) {
    EXPECT_EQ(name_at(at), "door[type=oak,face=west,open=false,part=lower]");
    EXPECT_EQ(name_at(at + BlockPos{0, 1, 0}), "door[type=oak,face=west,open=false,part=upper]");
  }
  EXPECT_EQ(name_at({1, 2, 0}), "air");
  EXPECT_EQ(read({1, 3, 0}), stone());
  fill({9, world_top - 1, 0}, {9, world_top - 1, 0}, oak_door);
  EXPECT_EQ(name_at({9, world_top - 1, 0}), "air");
}

TEST_F(BoxTools, PlantsAndTorchesGoOnlyWhereSomethingHoldsThem) {
  fill({}, {0, 2, 0}, "plant[type=poppy]");
  EXPECT_EQ(blocks, (std::map<BlockPos, BlockId>{{{}, named("plant[type=poppy]")}}));
  blocks[{-1, 1, 0}] = stone();
  fill({}, {0, 2, 0}, "torch[face=up]");
  EXPECT_EQ(name_at({}), "torch[face=up]");
  EXPECT_EQ(name_at({0, 1, 0}), "torch[face=east]");
  EXPECT_EQ(name_at({0, 2, 0}), "air");
}

TEST_F(BoxTools, ReplaceKeepsFacingHalfAxisAndWhetherItIsOpen) {
  const std::vector<std::array<const char*, 3>> cases{
      {"stairs[of=brick-clay,face=east,half=top]", oak_stairs, "stairs[of=plank-oak,face=east,half=top]"},
      {"slab[of=brick-clay,half=top]", oak_stairs, "stairs[of=plank-oak,face=south,half=top]"},
      {"log[type=oak,axis=x]", "log[type=birch,axis=y]", "log[type=birch,axis=x]"},
      {"fence_gate[open=true,type=oak,face=west]", "fence_gate[open=false,type=birch,face=south]",
       "fence_gate[open=true,type=birch,face=west]"},
      {"stairs[of=brick-clay,face=east,half=top]", "torch[face=up]", "torch[face=up]"}};
  for (const auto& [old, item, wanted] : cases) {
    blocks[{}] = named(old);
    replace({}, {2, 2, 2}, old, item);
    EXPECT_EQ(name_at({}), wanted);
  }
}

TEST_F(BoxTools, ReplaceChangesAWholeDoorWhicheverHalfIsInTheBox) {
  for (const auto& [low, high] : {std::pair(0, 1), std::pair(0, 0), std::pair(1, 1)}) {
    blocks.clear();
    put({}, oak_door, Facing::east);
    touch({BlockAction::Verb::use, {}});
    replace({0, low, 0}, {0, high, 0}, oak_door, "door[type=birch,face=south,open=false,part=lower]");
    EXPECT_EQ(name_at({}), "door[type=birch,face=west,open=true,part=lower]");
    EXPECT_EQ(name_at({0, 1, 0}), "door[type=birch,face=west,open=true,part=upper]");
    EXPECT_EQ(blocks.size(), 2U);
  }
}

TEST_F(BoxTools, EmptyingTakesWhatHungOnTheBoxAndNothingElse) {
  put({}, "rock[type=stone]");
  put({0, 1, 0}, "plant[type=poppy]");
  put({-1, 0, 0}, lone_fence);
  put({0, 0, 1}, oak_door);
  blocks[{1, 0, 0}] = named("torch[face=east]");
  blocks[{1, 1, 1}] = named("plant[type=fern]");
  fill({}, {0, 0, 1}, "air");
  std::erase_if(blocks, [](const auto& entry) { return entry.second == BlockId::air; });
  EXPECT_EQ(blocks, (std::map<BlockPos, BlockId>{{{-1, 0, 0}, named(lone_fence)},
                                                 {{1, 1, 1}, named("plant[type=fern]")}}));
}

TEST_F(BoxTools, APasteTurnsEachBlockWithTheBox) {
  blocks[{}] = named("log[type=oak,axis=x]");
  blocks[{1, 0, 0}] = named("torch[face=east]");
  put({2, 0, 0}, oak_stairs);
  put({0, 0, 1}, lone_fence);
  const BlockBox built{{}, {2, 0, 1}};
  paste(built, {10, 0, 0}, 1);
  EXPECT_EQ(name_at({11, 0, 0}), "log[type=oak,axis=z]");
  EXPECT_EQ(name_at({11, 0, 1}), "torch[face=south]");
  EXPECT_EQ(name_at({11, 0, 2}), "stairs[of=plank-oak,face=west,half=bottom]");
  EXPECT_EQ(name_at({10, 0, 0}), "fence[type=oak,east=1,north=0,west=0,south=0]");
  paste({{10, 0, 0}, {11, 0, 2}}, {20, 0, 0}, 3);
  built.for_each([&](BlockPos at) { EXPECT_EQ(name_at(at + BlockPos{20, 0, 0}), name_at(at)); });
}

TEST_F(BoxTools, HalfADoorIsNotCopied) {
  put({}, oak_door);
  EXPECT_EQ(copy_of({}, all_blocks(), read).blocks, std::vector{BlockId::air});
  paste({{}, {0, 1, 0}}, {5, 0, 0}, 0);
  EXPECT_EQ(name_at({5, 1, 0}), "door[type=oak,face=south,open=false,part=upper]");
}

}  // namespace
}  // namespace parlor::voxel
