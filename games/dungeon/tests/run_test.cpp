#include "core/segment.hpp"
#include "dungeon/game.hpp"
#include "dungeon/io/saved_run.hpp"
#include "dungeon/io/scores.hpp"
#include "dungeon/match.hpp"
#include "dungeon/tests/staging.hpp"
#include "engine/local_services.hpp"
#include "store/replay_file.hpp"

namespace parlor::dungeon {
namespace {

TEST(DungeonRun, AViewHasNothingThatTheHeroHasNotSeen) {
  const World world = stage({"@=0#1."}, {"Toad", "Ogre"});
  Buffer bytes;
  ClientState(ClientState::Viewer::player).write(world, 0, bytes);
  const fb::View& view = *fb::GetView(bytes.data());
  EXPECT_EQ(view.mobs()->size(), 1U);
  EXPECT_EQ(view.cells()->size(), 4U);
  EXPECT_EQ(view.props()->Get(0)->item(), -1);
}

TEST(DungeonRun, TheBotsSnapshotAnswersNothingAboutHiddenCells) {
  const World world = stage({"@=0#1."}, {"Toad", "Ogre"});
  const Snapshot snapshot = build_snapshot(world);
  EXPECT_NE(snapshot.mob_at({2, 0}), nullptr);
  EXPECT_EQ(snapshot.mob_at({4, 0}), nullptr);
  EXPECT_FALSE(snapshot.is_known_floor({5, 0}));
  EXPECT_FALSE(snapshot.is_free({5, 0}));
  EXPECT_EQ(snapshot.props.at(0).item, ItemId::none);
}

TEST(DungeonRun, AResumedRunGoesOnAsItWouldHave) {
  World world(default_content(), Plan{.seed = 3, .floors = 2});
  Bot bot;
  for (int i = 0; i < 100; ++i) apply_order(world, bot.next(build_snapshot(world)));
  Buffer saved = save_run(world);
  World resumed = resume_run(saved, default_content(), 0, nullptr).value();
  for (int i = 0; i < 200; ++i) {
    const Order order = bot.next(build_snapshot(world));
    apply_order(world, order);
    apply_order(resumed, order);
  }
  EXPECT_EQ(save_run(resumed), save_run(world));
  saved.resize(saved.size() / 2);
  EXPECT_FALSE(resume_run(saved, default_content(), 0, nullptr));
}

TEST(DungeonRun, OnlyItsMakerPlaysItAndFindsItAgainInAnotherRoom) {
  const auto game = make_game();
  LocalServices services;
  const auto open = [&](std::uint64_t seed, std::optional<SavedGame> save) {
    return game
        ->start({.options = Options::parse(game->options(), {}).value(),
                 .seed = seed,
                 .save = std::move(save),
                 .maker = PersonId{1}},
                services)
        .value();
  };
  const auto first = open(1, std::nullopt);
  EXPECT_FALSE(first->join({.person = PersonId{2}}));
  ASSERT_TRUE(first->input(first->join({.person = PersonId{1}}).value(), Buffer(6)));
  first->step();
  EXPECT_EQ(open(2, services.saved)->state_hash(), first->state_hash());
  EXPECT_NE(open(2, std::nullopt)->state_hash(), first->state_hash());
}

TEST(DungeonFormats, ARunOfVersionOneResumes) {
  const World world =
      resume_run(read_file("games/dungeon/tests/fixtures/version-1.run"), default_content(), 0, nullptr)
          .value();
  EXPECT_EQ(world.progress.plan.seed, 7U);
  EXPECT_GT(world.progress.turn, 0);
  EXPECT_EQ(world.heroes[0].slots[slot::spells].id, item("Firebolt"));
}

TEST(DungeonFormats, APartysRunOfVersionTwoResumes) {
  const Buffer saved = read_file("games/dungeon/tests/fixtures/version-2.run");
  const World world = resume_run(saved, default_content(), 0, nullptr).value();
  EXPECT_EQ(std::tuple(world.progress.plan.seed, world.heroes.size(), world.progress.turn),
            std::tuple(7U, 2U, 300));
  EXPECT_EQ(world.heroes[1].slots[slot::ability].id, item("Cloudburst"));
  EXPECT_FALSE(world.heroes[0].talents.empty());
}

TEST(DungeonFormats, ARecordOfCodecTwoHasThePartyAndTheTerrain) {
  std::ifstream file("games/dungeon/tests/fixtures/codec-2.replay", std::ios::binary);
  const ReplayIndex replay = read_replay_index(file, CheckDepth::contents).value();
  const Buffer segment = read_replay_segment(file, replay.segments.back()).value();
  const Bytes record = split_segment(segment).value().front().content;
  flatbuffers::Verifier verifier(record.data(), record.size());
  ASSERT_TRUE(fb::VerifyViewBuffer(verifier));
  const fb::View& view = *fb::GetView(record.data());
  EXPECT_EQ(std::pair(view.friends()->size(), view.floor_info()->classes()->size()), std::pair(1U, 4U));
  EXPECT_GT(view.patches()->size(), 0U);
}

TEST(DungeonFormats, ScoresOfVersionOneAreReadWhole) {
  const auto scores = read_score_list(read_file("games/dungeon/tests/fixtures/scores-1.json")).value();
  ASSERT_EQ(scores.size(), 1U);
  EXPECT_EQ(scores[0].points, 900);
  EXPECT_EQ(
      scores[0].details,
      R"({"difficulty":"normal","floor":2,"killer":"Ogre","level":5,"seed":7,"turns":812,"won":false})");
  EXPECT_FALSE(read_score_list(bytes_of(R"({"version": 2, "runs": []})")));
}

TEST(DungeonFormats, EachSegmentOfCodecOneBeginsWhereTheLastEnded) {
  std::ifstream file("games/dungeon/tests/fixtures/codec-1.replay", std::ios::binary);
  const ReplayIndex replay = read_replay_index(file, CheckDepth::contents).value();
  ASSERT_EQ(replay.segments.size(), 3U);
  const auto state_in = [](const Record& record) {
    const fb::View& view = *fb::GetView(record.content.data());
    return std::tuple(view.turn(), view.hero()->x(), view.hero()->y(), view.hero()->health());
  };
  std::optional<decltype(state_in({}))> last;
  for (const auto& entry : replay.segments) {
    const Buffer segment = read_replay_segment(file, entry).value();
    const auto records = split_segment(segment).value();
    for (const Record& record : records) {
      flatbuffers::Verifier verifier(record.content.data(), record.content.size());
      ASSERT_TRUE(fb::VerifyViewBuffer(verifier));
    }
    const fb::FloorInfo& opening = *fb::GetView(records[0].content.data())->floor_info();
    EXPECT_EQ(std::pair(opening.width(), opening.pictures()->Get(1)->x()), std::pair(36, Sheet::tile));
    if (last) EXPECT_EQ(state_in(records[0]), *last);
    last = state_in(records.back());
  }
}

}  // namespace
}  // namespace parlor::dungeon
