// Playing in a world that may not grow, or cannot be saved.

#include <SQLiteCpp/Database.h>

#include "voxel/tests/fixtures/worlds.hpp"
#include "voxel/tests/together.hpp"

namespace parlor::voxel {
namespace {

class ShortOfSpace : public Together {
 protected:
  Refusal answer(const Page& page, const Edit& edit) {
    page->send_edit(edit);
    run(3);
    return page->take_frame_events().refusal;
  }
  static BoxEdit fill(BlockPos from, BlockPos to, BlockId block) {
    return {BoxEdit::Verb::fill, from, to, block};
  }

  /// Eight chunks in the sky, of 16 kB each.
  void store_noise() {
    destroy_match();
    auto file = WorldFile::open(disk.file);
    Random random(5);
    for (int x = 0; x < 8; ++x) file.save(file.info(), {{{x, 2, 0}, noisy_chunk(random)}});
  }

  void expect_clearing_to_shrink_the_file() {
    const std::uintmax_t before = std::filesystem::file_size(disk.file);
    restart();
    match->allow_growth(false);
    EXPECT_EQ(answer(enter(1), fill({0, 64, 0}, {255, 95, 31}, BlockId::air)), Refusal::none);
    run(steps_a_second);
    EXPECT_LT(std::filesystem::file_size(disk.file), before - 100'000);
    restart();
    EXPECT_EQ(world_kind().inspect_at(disk.file).value()["non_air_blocks"], 0);
  }
};

TEST_F(ShortOfSpace, PlacingAndPastingAreRefusedUntilThereIsRoom) {
  const Page& ann = enter(1);
  ann.put({2, 0, 2}, glass);
  run(3);
  match->allow_growth(false);
  ann.put({3, 0, 2}, glass);
  run(3);
  EXPECT_EQ(ann->take_frame_events().refusal, Refusal::out_of_space);
  EXPECT_EQ(ann.at({3, 0, 2}), BlockId::air);
  EXPECT_EQ(answer(ann, BoxEdit{BoxEdit::Verb::copy, {2, 0, 2}, {2, -1, 2}}), Refusal::none);
  const BoxEdit paste{BoxEdit::Verb::paste, {5, 5, 5}, {5, 5, 5}};
  EXPECT_EQ(answer(ann, paste), Refusal::out_of_space);
  match->allow_growth(true);
  EXPECT_EQ(answer(ann, paste), Refusal::none);
  EXPECT_EQ(ann.at({5, 6, 5}), glass);
}

TEST_F(ShortOfSpace, StoredChunksCanStillBeChanged) {
  const Page& ann = enter(1);
  ann.put({0, 0, 2}, named("fence_gate[open=false,type=oak,face=east]"));
  ann.put({0, 0, 0}, glass);
  run(3);
  match->allow_growth(false);
  EXPECT_EQ(answer(ann, BlockAction{BlockAction::Verb::use, {0, 0, 2}}), Refusal::none);
  EXPECT_EQ(all_blocks()[ann.at({0, 0, 2})][Trait::open], 1);
  EXPECT_EQ(answer(ann, BlockAction{.target = {0, 0, 0}}), Refusal::none);
  EXPECT_EQ(ann.at({0, 0, 0}), BlockId::air);
  EXPECT_EQ(answer(ann, UndoRedo{}), Refusal::none);
  EXPECT_EQ(ann.at({0, 0, 0}), glass);
  EXPECT_EQ(answer(ann, UndoRedo{.redo = true}), Refusal::none);
  EXPECT_EQ(answer(ann, fill({4, 4, 4}, {9, 9, 9}, sand)), Refusal::none);
  EXPECT_EQ(ann.at({9, 9, 9}), sand);
  EXPECT_EQ(answer(ann, fill({-40, 0, -40}, {40, 20, 40}, BlockId::air)), Refusal::none);
  EXPECT_EQ(ann.at({9, 9, 9}), BlockId::air);
  EXPECT_EQ(match->world().edited_chunks(), 1U);
}

TEST_F(ShortOfSpace, NothingChangesAChunkThatIsNotStored) {
  const Page& ann = enter(1);
  ann.put({2, 0, 2}, glass);
  run(3);
  match->allow_growth(false);
  const BlockId grass = ann.at({2, -1, 2});
  for (const Edit& edit :
       std::vector<Edit>{BlockAction{.target = {1, -1, 1}}, fill({0, -1, 0}, {3, 3, 3}, BlockId::air),
                         fill({-1, 0, 0}, {3, 3, 3}, sand),
                         BoxEdit{BoxEdit::Verb::replace, {0, -1, 0}, {3, 3, 3}, sand, grass}})
    EXPECT_EQ(answer(ann, edit), Refusal::out_of_space);
  EXPECT_EQ(ann.at({2, 0, 2}), glass);
  EXPECT_EQ(answer(ann, BoxEdit{BoxEdit::Verb::replace, {0, -1, 0}, {3, 3, 3}, sand, glass}), Refusal::none);
  EXPECT_EQ(match->world().edited_chunks(), 1U);
}

TEST_F(ShortOfSpace, RemovingMakesTheFileSmallerWhileItIsOpen) {
  store_noise();
  expect_clearing_to_shrink_the_file();
}

TEST_F(ShortOfSpace, AFileFromBeforeAutoVacuumShrinksToo) {
  store_noise();
  SQLite::Database(utf8_of(disk.file), SQLite::OPEN_READWRITE).exec("PRAGMA auto_vacuum = NONE; VACUUM");
  expect_clearing_to_shrink_the_file();
}

TEST_F(ShortOfSpace, AFileShrinksAtTheFirstSaveAfterADownloadEnds) {
  store_noise();
  const std::uintmax_t before = std::filesystem::file_size(disk.file);
  auto file = WorldFile::open(disk.file);
  {
    const WorldReader download(disk.file);
    file.save(file.info(), {{{0, 2, 0}, Chunk()}});
    EXPECT_EQ(std::filesystem::file_size(disk.file), before);
  }
  file.save(file.info(), {});
  EXPECT_LT(std::filesystem::file_size(disk.file), before);
}

TEST_F(ShortOfSpace, WhileSavesFailAtMost256ChunksWait) {
  const Page& ann = enter(1);
  disk.full = true;
  const auto layer = [&](int y) { return fill({0, y, 0}, {255, y, 255}, glass); };
  EXPECT_EQ(answer(ann, layer(0)), Refusal::none);
  run(steps_a_second);
  ASSERT_TRUE(match->cannot_save());
  for (const int y : {32, 64, 96}) EXPECT_EQ(answer(ann, layer(y)), Refusal::none);
  EXPECT_EQ(match->world().unsaved_chunks(), 256U);
  const BoxEdit one_more = fill({0, 128, 0}, {0, 128, 0}, glass);
  EXPECT_EQ(answer(ann, one_more), Refusal::cannot_save);
  EXPECT_EQ(answer(ann, fill({0, 1, 0}, {9, 1, 9}, sand)), Refusal::none);
  disk.full = false;
  run(3 * steps_a_second);
  EXPECT_EQ(answer(ann, one_more), Refusal::none);
}

}  // namespace
}  // namespace parlor::voxel
