#include "voxel/tests/together.hpp"

#include <SQLiteCpp/Database.h>

#include "voxel/io/world_reader.hpp"

namespace parlor::voxel {
namespace {

TEST_F(Together, AnEditShowsAtOnceAndAFriendIsSentOnlyEditedChunks) {
  const Page& ann = enter(1);
  ann.put({2, 0, 2}, glass);
  EXPECT_EQ(ann.at({2, 0, 2}), glass);
  run(2);
  const Page& bob = enter(2);
  EXPECT_EQ(bob.at({2, 0, 2}), glass);
  EXPECT_EQ(bob.chunks_received, 1U);
  EXPECT_EQ(bob->others().size(), 1U);
}

TEST_F(Together, ConflictingEditsConvergeHoweverTheLinesStall) {
  const std::array people{&enter(1), &enter(2), &enter(3)};
  const BlockBox site{{-3, 0, -3}, {3, 3, 3}};
  const std::array items{glass, sand, named("fence[type=oak,east=0,north=0,west=0,south=0]"),
                         named("door[type=oak,face=east,open=false,part=lower]")};
  Random random(1);
  const auto anywhere = [&] {
    return BlockPos{random.between(-3, 3), random.between(0, 2), random.between(-3, 3)};
  };
  for (int turn = 0; turn < 400; ++turn) {
    Page& page = *people[random.below(people.size())];
    page.sends = random.chance(0.4F);
    page.reads = random.chance(0.4F);
    const std::size_t choice = random.below(10);
    if (choice < 5) page.put(anywhere(), items[random.below(items.size())]);
    if (const BlockPos at = anywhere(); choice == 5 || choice == 6)
      page->send_edit(BlockAction{.target = at}, {{at, BlockId::air}});
    if (const BlockPos at = anywhere(); choice == 7)
      page.fill(at, turn % 3 == 0 ? BlockPos{9, 9, 9} : anywhere(), turn % 2 == 0 ? sand : BlockId::air);
    if (choice > 7) page->send_edit(UndoRedo{choice == 9});
    run(1);
  }
  for (Page* page : people) page->sends = page->reads = true;
  run(20);
  int built = 0;
  site.grown(1).for_each([&](BlockPos at) {
    built += at.y >= 0 && match->world().at(at) != BlockId::air ? 1 : 0;
    for (const Page* page : people) ASSERT_EQ(page->at(at), match->world().at(at));
  });
  EXPECT_GT(built, 10);
}

TEST_F(Together, TheHostRefusesVisitorsLongArmsAndHugeBoxesAndTheGuessIsTakenBack) {
  const Page& ann = enter(1);
  const Page& bob = enter(2);
  const auto refusal = [&](const Page& page) {
    run(2);
    return page->take_frame_events().refusal;
  };
  ann.put({30, 0, 0}, glass);
  EXPECT_EQ(refusal(ann), Refusal::too_far);
  EXPECT_EQ(ann.at({30, 0, 0}), BlockId::air);
  ann.fill({}, {64, 63, 63}, glass);
  EXPECT_EQ(refusal(ann), Refusal::too_large);
  ann.fill({-world_reach, 0, -world_reach}, {world_reach - 1, 9, world_reach - 1}, glass);
  EXPECT_EQ(refusal(ann), Refusal::too_large);

  ann.put({2, 0, 0}, named("fence_gate[open=false,type=oak,face=east]"));
  ann->send(SetRole{bob->self().id, WorldRole::visitor});
  run(2);
  bob->send(SetRole{.role = WorldRole::builder});
  bob->send(Clock{.second = 5});
  bob.put({3, 0, 3}, glass);
  EXPECT_EQ(refusal(bob), Refusal::visitor);
  EXPECT_EQ(bob.at({3, 0, 3}), BlockId::air);
  EXPECT_GT(ann->second_of_day(), 1000);
  bob->send_edit(BlockAction{BlockAction::Verb::use, {2, 0, 0}});
  run(2);
  EXPECT_EQ(all_blocks()[ann.at({2, 0, 0})][Trait::open], 1);

  match->leave(bob.seat);
  pages.pop_back();
  EXPECT_FALSE(enter(2)->self().builds);
  EXPECT_TRUE(enter(3)->self().builds);
}

TEST_F(Together, BoxesAreFilledReplacedCopiedAndPastedAndUndoLeavesAFriendsWork) {
  const Page& ann = enter(1);
  const Page& bob = enter(2);
  ann.fill({2, 0, 2}, {40, 1, 3}, glass);
  ann.fill({2, 0, 2}, {2, 0, 2}, stone());
  ann->send_edit(BoxEdit{BoxEdit::Verb::replace, {2, 0, 2}, {3, 5, 3}, sand, glass});
  ann->send_edit(BoxEdit{BoxEdit::Verb::copy, {4, 0, 2}, {2, 0, 2}});
  ann->send_edit(BoxEdit{BoxEdit::Verb::paste, {-1, 7, 0}, {-1, 7, 0}});
  run(8);
  const auto pasted = [&] { return std::array{bob.at({-1, 7, 0}), bob.at({0, 7, 0}), bob.at({1, 7, 0})}; };
  EXPECT_EQ(pasted(), (std::array{stone(), sand, glass}));
  EXPECT_EQ(bob.at({40, 1, 3}), glass);
  EXPECT_EQ(bob.at({3, 2, 3}), BlockId::air);

  bob.fill({1, 7, 0}, {1, 7, 0}, stone());
  run(2);
  ann->send_edit(UndoRedo{});
  run(2);
  EXPECT_EQ(pasted(), (std::array{BlockId::air, BlockId::air, stone()}));
  ann->send_edit(UndoRedo{.redo = true});
  run(2);
  EXPECT_EQ(pasted(), (std::array{stone(), sand, stone()}));
  for (int step = 0; step < 5; ++step) ann->send_edit(UndoRedo{});
  run(6);
  EXPECT_EQ(bob.at({40, 1, 3}), BlockId::air);
}

TEST_F(Together, AKillLosesAtMostTheLastSecond) {
  const Page& ann = enter(1);
  ann.put({2, 0, 2}, glass);
  ann->hold(sand);
  ann->teleport(20, std::nullopt, -9);
  ann->send(Clock{1234, false});
  run(steps_a_second);
  restart();
  const Page& again = enter(1);
  EXPECT_EQ(again.at({2, 0, 2}), glass);
  EXPECT_EQ(again->held(), sand);
  EXPECT_EQ(again->walker().stance.feet, floor_of({20, 0, -9}));
  EXPECT_EQ(again->second_of_day(), 1234);
}

TEST_F(Together, AFullDiskIsReportedAndNothingIsLostOnceThereIsRoom) {
  const Page& ann = enter(1);
  const Page& bob = enter(2);
  disk.full = true;
  ann.put({2, 0, 2}, glass);
  run(30 * steps_a_second);
  EXPECT_EQ(bob->status().saving, Saving::failing);
  EXPECT_TRUE(match->cannot_save());
  disk.full = false;
  run(3 * steps_a_second);
  EXPECT_EQ(bob->status().saving, Saving::done);
  EXPECT_FALSE(match->cannot_save());
  restart();
  EXPECT_EQ(enter(1).at({2, 0, 2}), glass);
}

TEST_F(Together, TheEndOfTheMatchSavesWhatIsLeft) {
  enter(1).put({2, 0, 2}, glass);
  run(1);
  match->shut_down();
  restart();
  EXPECT_EQ(enter(1).at({2, 0, 2}), glass);
}

TEST_F(Together, WhatIsLeftBehindIsLetGoOfAndIsThereOnComingBack) {
  const Page& ann = enter(1);
  ann.put({2, 0, 2}, glass);
  run(2);
  ann->teleport(1'000'000, 0, 0);
  run(12 * steps_a_second);
  EXPECT_EQ(match->world().cached_chunks(), 0U);
  EXPECT_EQ(ann->chunk_cache().edited_chunks(), 0U);
  ann->teleport(0, 0, 0);
  run(4);
  EXPECT_EQ(ann.at({2, 0, 2}), glass);
}

TEST_F(Together, ColumnsAreMeshedNearestFirstAndAnEditJumpsTheQueue) {
  const Page& ann = enter(1);
  ann->set_view_distance(8);
  run(3);
  const auto next = [&] {
    const ColumnPos column = ann->meshes().next(ann->chunk_cache(), 0, 1).value().column;
    EXPECT_TRUE(ann->meshes().finish(column));
    return distance_squared(column, {});
  };
  std::vector<std::int64_t> order{next()};
  while (order.back() < 20) order.push_back(next());
  EXPECT_TRUE(std::ranges::is_sorted(order));
  ann.put({2, 0, 2}, glass);
  for (int column = 0; column < 4; ++column) EXPECT_LE(next(), 2);
  run(2);
  EXPECT_GE(next(), 20) << "a right guess is not meshed twice";
}

TEST_F(Together, ADamagedChunkIsNotBuiltOverAndDoesNotKeepTheRestFromBeingCopied) {
  enter(1).fill({0, 5, 0}, {40, 5, 0}, glass);
  run(steps_a_second);
  SQLite::Database(utf8_of(disk.file), SQLite::OPEN_READWRITE)
      .exec("UPDATE chunks SET blocks = x'00' WHERE x = 0");
  restart();
  const Page& ann = enter(1);
  ann.put({2, 0, 2}, sand);
  run(2);
  EXPECT_EQ(ann->take_frame_events().refusal, Refusal::damaged);
  WorldReader rescued(disk.file);
  EXPECT_EQ(rescued.read({1, 0, 0}).value().at(voxel_of({40, 5, 0})), glass);
  EXPECT_FALSE(rescued.read({}));
}

TEST_F(Together, AHomeAboveTheWorldIsBroughtDownIntoIt) {
  WorldInfo info = new_world("A", {.land = Land::flat});
  info.player_data.home.y = world_top + 20;
  WorldFile::open(disk.file).save(info, {});
  restart();
  EXPECT_EQ(enter(1)->player_data().home.y, world_top - 1);
}

TEST_F(Together, AWorldThatCannotBeOpenedSaysWhy) {
  destroy_match();
  std::ofstream(disk.file) << "not a world at all, though long enough to have a header";
  restart();
  const Seat seat = match->join({}).value();
  match->connect(seat);
  disk.local.deliver();
  Buffer message;
  ASSERT_TRUE(match->write_view(seat, message));
  EXPECT_NE(std::get<LoadError>(decode_update(message).value()).why, "");
  EXPECT_FALSE(match->next_step());
}

}  // namespace
}  // namespace parlor::voxel
