#include "voxel/io/added_blocks.hpp"

#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/pack.hpp"
#include "fixtures/worlds.hpp"
#include "voxel/game.hpp"
#include "voxel/io/world_format.hpp"

namespace parlor::voxel {
namespace {

class AddedBlocksInWorld : public WithScratchFolder {
 protected:
  static constexpr std::string_view ruby = "ruby@rock[type=stone]";

  /// With the starter pack, and one ruby at the origin.
  AddedBlocksInWorld() {
    const auto game = make_game();
    const auto packed = read_pack(starter_zip(*game), {game.get()}, RulesOrigin::visitor).value();
    const auto rules = read_rules(game->starter_pack()[0].content).value();
    added = merge_blocks(nullptr, rules.added, packed->pack()->looks).value();
    auto world = WorldFile::open(path, added);
    Chunk chunk;
    chunk.set(voxel_of({}), added->blocks.find(ruby).value());
    world.save(world.info(), {{ChunkPos{}, chunk}});
  }

  static Block block_at_origin(const std::filesystem::path& file) {
    WorldReader world(file);
    return blocks_of(world.info().added)[block_in(world, {})];
  }

  std::filesystem::path path = put("gems.world", WorldFile(new_world("Gems", {.land = Land::flat})).bytes());
  SharedBlocks added;
};

TEST_F(AddedBlocksInWorld, ANewBlockHasEveryPoseOfItsBase) {
  const Blocks& blocks = added->blocks;
  const auto count = [&](const char* title) { return std::ranges::count(blocks.all, title, &Block::title); };
  EXPECT_GT(count("stairs brick-quartz"), 1);
  EXPECT_EQ(count("jade_stairs@stairs brick-quartz"), count("stairs brick-quartz"));
  const BlockId item = blocks.all.back().item;
  EXPECT_EQ(blocks[blocks.with(item, Trait::half, 1)].title, "jade_stairs@stairs brick-quartz");
  EXPECT_NE(blocks.with(item, Trait::half, 1), item);
}

TEST_F(AddedBlocksInWorld, GoesWithItsImageThroughADownloadAndAnUpload) {
  const std::filesystem::path uploaded = fresh_path();
  ASSERT_TRUE(upload(download(path, "world", "Copy"), uploaded));
  EXPECT_EQ(block_at_origin(uploaded).name, ruby);
  EXPECT_EQ(block_at_origin(uploaded).glow, 7);
  EXPECT_EQ(added_blocks_of(uploaded)->looks.images, added->looks.images);
  EXPECT_EQ(added->looks.images.size(), 1U);
}

TEST_F(AddedBlocksInWorld, IsItsBaseOnTheDesktop) {
  const std::filesystem::path back = fresh_path();
  ASSERT_TRUE(upload(download(path, "zip", "Copy"), back));
  EXPECT_EQ(block_at_origin(back).name, "rock[type=stone]");
}

TEST_F(AddedBlocksInWorld, StaysInPlaceAsItsBaseIfItsRowIsLost) {
  SQLite::Database(utf8_of(path), SQLite::OPEN_READWRITE).exec("UPDATE world SET info = '[{' WHERE id = 2");
  EXPECT_EQ(block_at_origin(path).name, ruby);
  EXPECT_EQ(block_at_origin(path).glow, 0);
  EXPECT_NO_THROW(WorldFile::open(path, added_blocks_of(path)).load({}));
}

TEST_F(AddedBlocksInWorld, IsSalvagedFromAFileThatSqliteRefuses) {
  Buffer content = content_of(path);
  content.push_back(0);
  EXPECT_EQ(block_at_origin(put(content)).glow, 7);
}

TEST_F(AddedBlocksInWorld, AWorldWithTooManyRefusesThePack) {
  std::vector<AddedBlock> kinds;
  for (std::size_t i = 1; i < max_blocks_in_world; ++i) kinds.push_back({std::to_string(i), "sand"});
  EXPECT_THAT(merge_blocks(add_blocks(kinds), added, {}).error().text(),
              testing::HasSubstr("at most 64 kinds"));
}

TEST(AddedBlocks, KeepAnIdThatABuiltInFamilyHasSinceTaken) {
  const auto rules = read_rules(
      "game = 'voxel'\nversion = 1\n[blocks.lantern]\nbased_on = 'lamp amber'\n[blocks.dim]\nbased_on = "
      "'lantern'");
  EXPECT_EQ(rules.value().added->kinds.at(1).title(), "dim@lamp amber");
  for (const Block& block : std::span(all_blocks().all).subspan(original_blocks))
    EXPECT_TRUE(block.level > 0 || block.title.contains(' ')) << block.title << " could be a pack's id";
}

TEST(AddedBlocks, LostNamesAreFoundInAFileThatHasOnlyTheOriginalBlocksBeforeThem) {
  EXPECT_EQ(all_blocks().all[original_blocks - 1].name, "lamp[type=sea]");
  const SharedBlocks added = add_blocks({{"jade", "door oak"}, {"ruby", "rock stone"}});
  // The door had 16 poses then, so the ruby had this number.
  const Chunk as_numbered(static_cast<BlockId>(original_blocks + 16));
  SQLite::Database scratch(":memory:", SQLite::OPEN_READWRITE);
  create_tables(scratch);
  BlockNumbers plain;
  plain.add_new_names(scratch);
  for (const bool has_last : {false, true}) {
    BlockNames names{{0, "air"}, {original_blocks - 1, "lamp[type=sea]"}};
    if (has_last) names[original_blocks + 16] = "ruby@rock[type=stone]";
    const BlockNumbers numbers(names, added);
    EXPECT_TRUE(numbers.is_complete());
    EXPECT_EQ(added->blocks[numbers.unpack(plain.pack(as_numbered)).value().at(0)].name,
              "ruby@rock[type=stone]");
  }
}

}  // namespace
}  // namespace parlor::voxel
