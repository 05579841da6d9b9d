// The stored history: who changed a block, rollbacks and snapshots.

#include <SQLiteCpp/Database.h>

#include "voxel/io/world_transfer.hpp"
#include "voxel/tests/fixtures/worlds.hpp"
#include "voxel/tests/together.hpp"

namespace parlor::voxel {
namespace {

struct HistoryModel;

class Rollbacks : public Together {
 protected:
  void fill(const Page& page, BlockPos from, BlockPos to, BlockId block) {
    EXPECT_EQ(ask(page, BoxEdit{.from = from, .to = to, .block = block}), Refusal::none);
    run(steps_a_second / 2);
  }
  /// Returns how many blocks the preview counted.
  int roll_back(const Page& page, const PreviewRollback& request) {
    EXPECT_EQ(ask(page, request), Refusal::none);
    const int blocks = page.told(&fb::Report::rollback)->blocks();
    EXPECT_EQ(ask(page, ApplyRollback{}), Refusal::none);
    run(steps_a_second / 2);
    return blocks;
  }
  RecordId take_snapshot(const Page& page) {
    EXPECT_EQ(ask(page, TakeSnapshot{"Then"}), Refusal::none);
    return community().snapshots.rbegin()->first;
  }
  [[nodiscard]] std::int64_t in_file(const std::string& query) const {
    return SQLite::Database(utf8_of(disk.file)).execAndGet(query).getInt64();
  }
  /// A download, and an upload of that in the world's place.
  void send_round() {
    destroy_match();
    copy_world(WorldReader(disk.file), "A", folder.path / "down.world");
    std::filesystem::remove(disk.file);
    import_world(WorldReader(folder.path / "down.world"), disk.file, WorldWriter::any_size);
    std::filesystem::remove(folder.path / "down.world");
    restart();
  }
  void roll_back_both(HistoryModel& model, const PreviewRollback& request, bool undoes);
  void play_against_a_model(std::uint64_t seed, int actions);
};

TEST_F(Rollbacks, AnybodyIsToldWhoChangedABlockAndWhen) {
  const RecordId ann = enter(1).id();
  const RecordId bob = enter(2).id();
  fill(pages.front(), {2, 0, 2}, {40, 0, 2}, glass);
  unix_time += 90;
  fill(pages.back(), {3, 0, 2}, {3, 0, 2}, BlockId::air);
  send_round();
  const Page& cy = enter(3);
  ask(cy, AskHistory{{3, 0, 2}});
  const auto& changes = *cy.told(&fb::Report::history)->changes();
  ASSERT_EQ(changes.size(), 2U);
  EXPECT_EQ(RecordId{changes[0]->by()}, bob);
  EXPECT_EQ(changes[0]->time(), unix_time);
  EXPECT_EQ(BlockId{changes[0]->before()}, glass);
  EXPECT_EQ(RecordId{changes[1]->by()}, ann);
  EXPECT_EQ(changes[1]->time(), unix_time - 90);
  EXPECT_EQ(ask(cy, PreviewRollback{}), Refusal::not_allowed);
}

TEST_F(Rollbacks, FormatTwoOpensWhole) {
  destroy_match();
  std::filesystem::remove(disk.file);
  SQLite::Database(utf8_of(disk.file), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec(std::string(text_of(content_of("games/voxel/tests/fixtures/world-v2.sql"))));
  restart();
  const Page& bob = enter(2);
  EXPECT_EQ(bob.id(), RecordId{1});
  EXPECT_EQ(community().role_of(bob.id()), WorldRole::moderator);
  EXPECT_EQ(bob->held(), sand);
  EXPECT_EQ(bob->player_data().home, (BlockPos{1, 2, 3}));
  EXPECT_EQ(community().waypoints.at(RecordId{2}), (Waypoint{"Harbour", {5, 6, 7}, bob.id()}));
  EXPECT_EQ(community().signs.at(RecordId{3}).text, "Welcome");
  EXPECT_EQ(community().plot_at({19, 0, 10})->holder, bob.id());
  EXPECT_EQ(community().snapshots.at(RecordId{5}), (Snapshot{"At first", 1'799'999'000}));
  ask(bob, AskHistory{{-31, 2, 67}});
  EXPECT_EQ(bob.told(&fb::Report::history)->changes()->Get(0)->time(), 1'799'999'500);
  EXPECT_EQ(roll_back(bob, {.player = bob.id()}), 1);
  EXPECT_EQ(roll_back(bob, {.snapshot = RecordId{5}}), 1);
  EXPECT_EQ(bob.at({-1, 31, 95}), BlockId::air);
}

TEST_F(Rollbacks, APreviewChangesNothingAndWhatIsBuiltAfterItStays) {
  const Page& ann = enter(1);
  const Page& bob = enter(2);
  fill(bob, {2, 0, 2}, {4, 0, 2}, glass);
  ask(bob, ClaimPlot{{{2, 0, 2}, {4, 0, 2}}});
  ask(ann, PreviewRollback{.player = bob.id()});
  EXPECT_EQ(ann.told(&fb::Report::rollback)->nearest()->size(), 3U);
  EXPECT_EQ(ann.at({2, 0, 2}), glass);
  fill(bob, {4, 0, 2}, {4, 0, 2}, sand);
  EXPECT_EQ(ask(ann, ApplyRollback{}), Refusal::none);
  EXPECT_EQ(bob.at({2, 0, 2}), BlockId::air);
  EXPECT_EQ(bob.at({4, 0, 2}), sand);
  EXPECT_EQ(ask(ann, UndoRedo{}), Refusal::none);
  EXPECT_EQ(bob.at({2, 0, 2}), glass);
}

TEST_F(Rollbacks, ReachesPlacesFarApartAndRejoinsFences) {
  const Page& ann = enter(1);
  const Page& bob = enter(2);
  fill(ann, {2, 0, 2}, {4, 0, 2}, named("fence[type=oak,east=1,north=0,west=1,south=0]"));
  const BlockId end = ann.at({2, 0, 2});
  fill(bob, {3, 0, 2}, {3, 0, 2}, BlockId::air);
  fill(bob, {900'000'000, 5, 0}, {900'000'000, 5, 0}, sand);
  EXPECT_NE(ann.at({2, 0, 2}), end);
  EXPECT_EQ(roll_back(ann, {.player = bob.id()}), 2);
  EXPECT_EQ(ann.at({2, 0, 2}), end);
  EXPECT_EQ(match->world().at({900'000'000, 5, 0}), BlockId::air);
}

TEST_F(Rollbacks, OneThatIsTooLargeGoesOnWhenItIsAskedForAgain) {
  const Page& ann = enter(1);
  for (int far = 1; far <= 3; ++far) fill(ann, {1024 * far, 0, 0}, {1024 * far + 255, 3, 255}, glass);
  const Page& bob = enter(2);
  const RecordId snapshot = take_snapshot(ann);
  for (int far = 1; far <= 4; ++far) fill(bob, {1024 * far, 0, 0}, {1024 * far + 255, 3, 255}, sand);
  const int first = roll_back(ann, {.snapshot = snapshot});
  EXPECT_TRUE(ann.told(&fb::Report::rollback)->is_partial());
  EXPECT_EQ(first + roll_back(ann, {.snapshot = snapshot}), 4 * 262'144);
  EXPECT_FALSE(ann.told(&fb::Report::rollback)->is_partial());
}

TEST_F(Rollbacks, HistoryStaysWithinItsBudgetAndASnapshotOutlastsIt) {
  rules.history_mb = 1;
  restart();
  const Page& ann = enter(1);
  fill(ann, {0, 9, 0}, {0, 9, 0}, glass);
  const RecordId snapshot = take_snapshot(ann);
  for (int round = 0; round < 9; ++round) fill(ann, {0, 0, 0}, {63, 31, 63}, round % 2 == 0 ? sand : stone());
  EXPECT_EQ(in_file("SELECT sum(count) FROM history"), 1 << 20);
  EXPECT_EQ(roll_back(ann, {.snapshot = snapshot}), 64 * 32 * 64);
  EXPECT_EQ(ann.at({0, 9, 0}), glass);
  EXPECT_EQ(ask(enter(2), RemoveRecord{snapshot}), Refusal::not_allowed);
  EXPECT_EQ(ask(ann, RemoveRecord{snapshot}), Refusal::none);
  EXPECT_EQ(in_file("SELECT count(*) FROM snapshot_chunks"), 0);
}

TEST_F(Rollbacks, AnEditIsLoggedOnceThoughItsSaveFailsAtFirst) {
  const Page& ann = enter(1);
  fill(ann, {2, 0, 2}, {2, 0, 2}, sand);
  disk.full = true;
  fill(ann, {2, 0, 2}, {2, 0, 2}, glass);
  ann->send(AskHistory{{2, 0, 2}});
  run(3 * steps_a_second);
  EXPECT_EQ(ann->take_frame_events().refusal, Refusal::cannot_save);
  disk.full = false;
  run(3 * steps_a_second);
  ask(ann, AskHistory{{2, 0, 2}});
  EXPECT_EQ(ann.told(&fb::Report::history)->changes()->size(), 2U);
}

TEST_F(Rollbacks, DamageToTheHistoryCostsNoBlockAndNoRecord) {
  const Page& ann = enter(1);
  ask(ann, AddWaypoint{"Here"});
  take_snapshot(ann);
  fill(ann, {2, 0, 2}, {2, 0, 2}, glass);
  destroy_match();
  const std::int64_t page = in_file("SELECT rootpage FROM sqlite_schema WHERE name = 'history'");
  std::fstream(disk.file, std::ios::binary | std::ios::in | std::ios::out).seekp((page - 1) * 4096)
      << std::string(4096, 'x');
  EXPECT_THAT(facts_of(WorldReader(disk.file))["remarks"].dump(),
              testing::HasSubstr("The history and the snapshots"));
  restart();
  const Page& back = enter(1);
  EXPECT_EQ(back.at({2, 0, 2}), glass);
  EXPECT_EQ(community().waypoints.size(), 1U);
  EXPECT_TRUE(community().snapshots.empty());
  fill(back, {3, 0, 2}, {3, 0, 2}, sand);
  EXPECT_EQ(roll_back(back, {}), 1);
}

/// The blocks of a box that straddles eight chunks, and a list of every change to them.
struct HistoryModel {
  struct Entry {
    RecordId by{};
    std::int64_t time = 0;
    BlockDelta delta;
  };
  using Places = std::map<BlockPos, BlockId>;

  void become(const Places& wanted, RecordId by, std::int64_t time) {
    for (const auto& [at, block] : wanted) {
      if (blocks[at] != block) log.push_back({by, time, {at, std::exchange(blocks[at], block), block}});
    }
  }
  [[nodiscard]] Places after(const PreviewRollback& request, std::int64_t now) const {
    Places result = request.snapshot != RecordId::none ? snapshots.at(request.snapshot) : blocks;
    for (std::size_t left = log.size(); left > 0 && request.snapshot == RecordId::none; --left) {
      const auto& [by, time, delta] = log[left - 1];
      const bool is_chosen = (request.player == RecordId::none || request.player == by) &&
                             (request.from_seconds_ago == 0 || now - time <= request.from_seconds_ago) &&
                             now - time >= request.to_seconds_ago;
      if (is_chosen && result[delta.at] == delta.after) result[delta.at] = delta.before;
    }
    std::erase_if(result,
                  [&](const auto& one) { return request.area && !request.area->contains(one.first); });
    return result;
  }

  BlockBox box{{-3, -2, -3}, {2, 1, 2}};
  Places blocks;
  std::vector<Entry> log;
  std::map<RecordId, Places> snapshots;
};

void Rollbacks::roll_back_both(HistoryModel& model, const PreviewRollback& request, bool undoes) {
  const HistoryModel::Places before = model.blocks;
  const std::size_t logged = model.log.size();
  model.become(model.after(request, unix_time), pages.front().id(), unix_time);
  ASSERT_EQ(roll_back(pages.front(), request), model.log.size() - logged);
  if (model.log.size() == logged || !undoes) return;
  ask(pages.front(), UndoRedo{});
  run(steps_a_second / 2);
  model.become(before, pages.front().id(), unix_time);
}

void Rollbacks::play_against_a_model(std::uint64_t seed, int actions) {
  SCOPED_TRACE(seed);
  Random random(seed);
  HistoryModel model;
  const auto gather = [&] {
    for (int person = 1; person <= 3; ++person) enter(person)->teleport(20, 0, 20);
  };
  const auto somebody = [&]() -> const Page& { return *std::next(pages.begin(), random.between(0, 2)); };
  const auto some_box = [&] {
    const auto place = [&] {
      return BlockPos{random.between(-3, 2), random.between(-2, 1), random.between(-3, 2)};
    };
    const BlockPos from = place();
    return BlockBox::between(from, place());
  };
  const auto some_snapshot = [&] {
    return std::next(model.snapshots.begin(), random.between(0, static_cast<int>(model.snapshots.size()) - 1))
        ->first;
  };
  const auto some_rollback = [&] {
    PreviewRollback request{.player = random.chance(0.6F) ? somebody().id() : RecordId::none};
    if (random.chance(0.4F)) request.area = some_box();
    if (random.chance(0.5F)) request.from_seconds_ago = random.between(1, 200);
    if (random.chance(0.3F)) request.to_seconds_ago = random.between(1, 50);
    return request;
  };
  gather();
  model.box.for_each([&](BlockPos at) { model.blocks[at] = pages.front().at(at); });
  for (int action = 0; action < actions; ++action) {
    unix_time += 10;
    const int kind = random.between(0, 19);
    if (kind < 10) {
      const Page& page = somebody();
      const BlockBox box = some_box();
      const BlockId block = std::array{glass, sand, stone(), BlockId::air}[random.between(0, 3)];
      fill(page, box.min, box.max, block);
      HistoryModel::Places filled;
      box.for_each([&](BlockPos at) { filled[at] = block; });
      model.become(filled, page.id(), unix_time);
    } else if (kind < 15) {
      PreviewRollback request = some_rollback();
      if (kind >= 13 && !model.snapshots.empty()) request.snapshot = some_snapshot();
      roll_back_both(model, request, random.chance(0.3F));
    } else if (kind < 17 && model.snapshots.size() < Community::max_snapshots) {
      model.snapshots[take_snapshot(pages.front())] = model.blocks;
    } else if (kind == 17 && !model.snapshots.empty()) {
      ask(pages.front(), RemoveRecord{model.snapshots.extract(some_snapshot()).key()});
    } else {
      run(steps_a_second + 2);
      kind == 18 ? restart() : send_round();
      gather();
    }
    for (const auto& [at, block] : model.blocks) ASSERT_EQ(pages.back().at(at), block) << action;
  }
}

TEST_F(Rollbacks, MatchAModelThroughRestartsAndUploads) { play_against_a_model(1, 120); }

class LongRollbacks : public Rollbacks, public testing::WithParamInterface<int> {};

TEST_P(LongRollbacks, MatchAModelThroughRestartsAndUploads) { play_against_a_model(GetParam(), 300); }
INSTANTIATE_TEST_SUITE_P(, LongRollbacks, testing::Range(2, 10));

}  // namespace
}  // namespace parlor::voxel
