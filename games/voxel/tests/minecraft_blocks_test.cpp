#include "voxel/io/schematic/minecraft_blocks.hpp"

#include <gmock/gmock.h>

#include "voxel/io/schematic.hpp"
#include "voxel/tests/fixtures/schematics.hpp"
#include "voxel/tests/staging.hpp"

namespace parlor::voxel {
namespace {

using StatePairs = std::vector<std::pair<std::string, std::string>>;

void expect_mapped(const StatePairs& pairs, bool is_stand_in) {
  for (const auto& [state, ours] : pairs) {
    const minecraft::Mapped mapped = minecraft::block_of(state.contains(':') ? state : "minecraft:" + state);
    EXPECT_EQ(all_blocks()[mapped.block].name, ours) << state;
    EXPECT_EQ(mapped.is_stand_in, is_stand_in) << state;
  }
}

TEST(MinecraftBlocks, KeepTheirPose) {
  expect_mapped(
      {{"oak_stairs[facing=north,half=top,shape=straight,waterlogged=true]",
        "stairs[of=plank-oak,face=south,half=top]"},
       {"oak_stairs", "stairs[of=plank-oak,face=south,half=bottom]"},
       {"brick_stairs[facing=east,half=bottom,shape=outer_left]",
        "corner_stairs[of=brick-clay,corner=outer,face=west,half=bottom]"},
       {"brick_stairs[facing=north,half=bottom,shape=outer_right]",
        "corner_stairs[of=brick-clay,corner=outer,face=west,half=bottom]"},
       {"stone_slab[type=top]", "slab[of=rock-stone,half=top]"},
       {"sandstone_slab[type=double]", "sandstone"},
       {"stripped_crimson_stem[axis=z]", "stripped_log[type=crimson,axis=z]"},
       {"birch_log", "log[type=birch,axis=y]"},
       {"oak_door[facing=east,half=upper,hinge=left,open=true]",
        "door[type=oak,face=west,open=true,part=upper]"},
       {"iron_door[facing=east,half=lower,hinge=right,open=false]",
        "door[type=iron,face=west,open=false,part=lower,hinge=right]"},
       {"oak_trapdoor[facing=west,half=top,open=true]", "trapdoor[type=oak,face=west,half=top,open=true]"},
       {"wall_torch[facing=east]", "torch[face=east]"},
       {"torch", "torch[face=up]"},
       {"oak_fence[east=true,north=true,south=false,west=false]",
        "fence[type=oak,east=1,north=0,west=0,south=1]"},
       {"glass_pane[south=true]", "pane[color=clear,east=0,north=1,west=0,south=0]"},
       {"brick_wall[east=tall,north=none,south=none,up=true,west=low]",
        "wall[of=brick-clay,east=1,north=0,west=1,south=0]"},
       {"barrel[facing=west,open=false]", "barrel[type=spruce,axis=x]"},
       {"lantern[hanging=true]", "lantern[type=iron,half=top]"},
       {"grass_block", "soil[type=grass]"},
       {"grass", "plant[type=grass]"},
       {"water", "water"},
       {"water[level=1]", "flowing_water[level=7]"},
       {"water[level=11]", "flowing_water[level=8]"}},
      false);
}

TEST(MinecraftBlocks, OneThatWeLackIsTheNearestInShapeAndColour) {
  expect_mapped({{"polished_blackstone_brick_stairs[facing=west,half=top,shape=straight]",
                  "stairs[of=rock-blackstone,face=east,half=top]"},
                 {"waxed_weathered_cut_copper_slab[type=double]", "mineral[type=patina]"},
                 {"bamboo_door[facing=south,half=upper,hinge=left,open=false]",
                  "door[type=birch,face=north,open=false,part=upper]"},
                 {"soul_wall_torch[facing=north]", "torch[face=north]"},
                 {"smoker[facing=east,lit=false]", "furnace[type=stone,face=east]"},
                 {"light_blue_concrete_powder", "concrete[color=light_blue]"},
                 {"deepslate_gold_ore", "ore[type=gold]"},
                 {"redstone_block", "concrete[color=red]"},
                 {"woods:fir_log[axis=x]", "log[type=oak,axis=x]"},
                 {"quarry:marble_slab[type=top]", "slab[of=rock-quartz,half=top]"},
                 {"other:oak_planks", "plank[type=oak]"},
                 {"machines:widget", "rock[type=stone]"},
                 {"redstone_wire[power=3]", "air"},
                 {"birch_wall_sign[facing=east]", "wall_sign[type=oak,face=east]"},
                 {"birch_sign[rotation=11]", "sign[type=oak,face=east]"},
                 {"oak_hanging_sign", "air"},
                 {"lilac[half=upper]", "air"}},
                true);
}

TEST(MinecraftBlocks, StandInsAreCountedInRemarks) {
  const Buffer file =
      sponge_file(2, {7, 1, 1}, {"stone", "loom", "hopper[facing=west]", "hopper", "rail", "lever"},
                  {0, 1, 2, 3, 3, 4, 4});
  const Errors remarks = read_clip(file, all_blocks(), default_rules()).value().remarks;
  ASSERT_EQ(remarks.size(), 2U);
  EXPECT_THAT(remarks[0].text(), testing::EndsWith("shape and colour: 4. They are hopper (3), loom (1)"));
  EXPECT_THAT(remarks[1].text(), testing::EndsWith("left out: 2. They are rail (2)"));
}

TEST(MinecraftBlocks, EveryBlockSurvivesWritingAndAPacksIsItsBaseElsewhere) {
  const SharedBlocks added =
      add_blocks({{"ruby", "rock stone"}, {"jade", "door oak"}, {"imp", "chess pawn white"}});
  const Blocks& blocks = added->blocks;
  Clipboard clip{{64, 1, 64}};
  ASSERT_LE(blocks.all.size(), 64U * 64);
  for (int i = 0; i < 64 * 64; ++i) clip.blocks.push_back(static_cast<BlockId>(i % blocks.all.size()));
  const Buffer file = write_schem(clip, blocks, "All");
  const ImportedClip same = read_clip(file, blocks, default_rules()).value();
  EXPECT_EQ(same.clip.blocks, clip.blocks);
  EXPECT_TRUE(same.remarks.empty());

  const ImportedClip elsewhere = read_clip(file, all_blocks(), default_rules()).value();
  for (std::size_t id = 0; id < blocks.all.size(); ++id) {
    const std::string& name = blocks.all[id].name;
    ASSERT_EQ(all_blocks()[elsewhere.clip.blocks[id]].name, name.substr(name.find('@') + 1));
  }
  EXPECT_THAT(elsewhere.remarks.at(0).text(), testing::HasSubstr("jade (32), imp (4), ruby (1)"));
}

TEST(MinecraftBlocks, OnlyThoseThatMinecraftLacksNeedTheirOwnNames) {
  for (std::size_t place = 0; place < all_blocks().all.size(); ++place) {
    const auto id = static_cast<BlockId>(place);
    const std::string& name = all_blocks()[id].name;
    const bool is_lacked = name.starts_with("chess") || name.starts_with("tablecloth") ||
                           name.contains("of=brick-quartz") || name == "turf[type=dry]";
    EXPECT_EQ(minecraft::block_of(minecraft::state_of(id)).block != id, is_lacked) << name;
  }
}

TEST(MinecraftBlocks, AnOwnNameIsIgnoredOnceAnotherProgramHasChangedTheBlock) {
  Buffer file = nbt::gunzip(write_schem({{1, 1, 1}, {named("tablecloth[face=0]")}}, all_blocks(), ""));
  // The palette comes after the metadata.
  std::ranges::copy(bytes_of("oak_planks"), &file.at(text_of(file).rfind("red_carpet")));
  EXPECT_EQ(read_clip(file, all_blocks(), default_rules()).value().clip.blocks.at(0),
            named("plank[type=oak]"));
}

}  // namespace
}  // namespace parlor::voxel
