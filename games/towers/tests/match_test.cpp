#include <nlohmann/json.hpp>

#include "core/random.hpp"
#include "engine/segmenter.hpp"
#include "towers/client/replay.hpp"
#include "towers/io/save_format.hpp"
#include "towers/shared/map_text.hpp"
#include "towers/tests/staging.hpp"

namespace parlor::towers {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;

Buffer fixture(const std::string& name) {
  const std::string text = file_text("games/towers/tests/fixtures/" + name);
  return {text.begin(), text.end()};
}

class TowersMatch : public testing::Test {
 protected:
  void open(const OptionValues& options, std::optional<Buffer> document = {}) {
    match = start(services, options, 1, std::move(document));
    seat = match->join({.name = "Ada", .person = PersonId{1}}).value();
    match->connect(seat);
  }
  void give(const Order& order) { EXPECT_TRUE(match->input(seat, encode_order(order))); }
  void run(int steps) {
    for (; steps > 0; --steps) match->step();
  }
  void show(Timeline& timeline) {
    for (Buffer view; match->write_view(seat, view); view.clear())
      ASSERT_NE(timeline.receive(view), parlor::Client::Received::malformed);
  }

  LocalServices services;
  std::unique_ptr<Match> match;
  Seat seat{};
};

TEST_F(TowersMatch, ItPausesRunsAt2xAnd4xAndWaitsForADroppedPlayer) {
  open({});
  EXPECT_EQ(match->next_step(), 110ms);
  give({Order::Kind::hasten, {}, 1});
  EXPECT_EQ(match->next_step(), 55ms);
  give({Order::Kind::hasten, {}, 2});
  EXPECT_EQ(match->next_step(), 27500us);
  give({Order::Kind::pause, {}, 1});
  EXPECT_FALSE(match->next_step());
  give({Order::Kind::pause, {}, 0});
  match->disconnect(seat);
  EXPECT_FALSE(match->next_step());
  match->connect(seat);
  EXPECT_TRUE(match->next_step());
}

TEST_F(TowersMatch, AWatcherSeesButCannotOrder) {
  open({});
  seat = match->join({.name = "Eve", .role = Role::watcher}).value();
  match->connect(seat);
  Timeline timeline;
  show(timeline);
  EXPECT_FALSE(timeline.match_info().viewer);
  EXPECT_FALSE(match->input(seat, encode_order({Order::Kind::pause, {}, 1})));
}

TEST_F(TowersMatch, QuittingRecordsNoScoreAndTheGameResumesAsItWouldHaveGoneOn) {
  open({{"mode", "campaign"}});
  give({Order::Kind::build, {1, 2}, 0});
  give({Order::Kind::call_wave});
  run(45);
  match->shut_down();
  EXPECT_TRUE(services.scores.empty());
  const Buffer saved = services.saved.value().content;
  run(500);
  const Buffer unbroken = state_of(world_of(*match));

  open({}, saved);
  EXPECT_FALSE(match->next_step());
  give({Order::Kind::pause, {}, 0});
  run(500);
  EXPECT_EQ(state_of(world_of(*match)), unbroken);
}

TEST_F(TowersMatch, ALossIsRecordedOnceEvenIfTheRoomClosesAtOnceAndLeavesNothingToResume) {
  open({});
  play_out(*match);
  match->shut_down();
  EXPECT_FALSE(services.saved);
  ASSERT_EQ(services.scores.size(), 1U);
  EXPECT_EQ(services.scores[0].board, "classic/classic");
  EXPECT_EQ(json::parse(services.scores[0].details),
            json::parse(R"({"names": ["Ada"], "title": "King's Road", "wave": 1, "won": false})"));
}

TEST_F(TowersMatch, EachPlayerWhoIsThereAtTheEndGetsTheScore) {
  open({});
  const Seat guests_seat = match->join({.name = "Bob", .person = PersonId{2}}).value();
  match->leave(match->join({.name = "Quitter", .person = PersonId{3}}).value());
  match->join({.name = "Watcher", .person = PersonId{4}, .role = Role::watcher});
  play_out(*match);
  match->leave(guests_seat);
  match->join({.name = "Latecomer", .person = PersonId{5}});
  match->shut_down();

  ASSERT_EQ(services.scores.size(), 2U);
  EXPECT_EQ(services.scores[0].person, PersonId{1});
  EXPECT_EQ(services.scores[1].person, PersonId{2});
  EXPECT_EQ(json::parse(services.scores[1].details)["names"], json::parse(R"(["Ada", "Bob", "Quitter"])"));
}

TEST_F(TowersMatch, EverybodyGetsTheirOwnSeatBackInWhateverOrderTheyCome) {
  open({{"mode", "campaign"}});
  const Seat bobs = match->join({.name = "Bob", .person = PersonId{2}}).value();
  give({Order::Kind::build, {1, 2}, 0});
  const auto game = make_game();
  const auto resume = [&](SavedGame save) {
    return game
        ->start({.options = Options::parse(game->options(), {}).value(),
                 .save = std::move(save),
                 .maker = PersonId{1}},
                services)
        .value();
  };
  const SavedGame saved = services.saved.value();
  // Version 1 of the database kept no seats, so there Bob is known only by his name.
  for (const auto& [save, bobs_name] : {std::pair{saved, "Ada"}, {SavedGame{saved.content}, "Bob"}}) {
    const auto again = resume(save);
    EXPECT_EQ(again->join({.name = "Stranger", .person = PersonId{3}}), Seat{2});
    EXPECT_EQ(again->join({.name = bobs_name, .person = PersonId{2}}), bobs);
    EXPECT_EQ(again->join({.name = "Renamed", .person = PersonId{1}}), seat);
  }
}

TEST_F(TowersMatch, ARoomMadeWithAMapPlaysOnIt) {
  const std::string text = "Short\n3 3 7\n0 0 0";
  open({{"mode", "endless"}}, Buffer(text.begin(), text.end()));
  EXPECT_EQ(world_of(*match).scenario.map.title(), "Short");
  EXPECT_EQ(world_of(*match).scenario.mode, Mode::endless);
}

TEST_F(TowersMatch, DrawingIsSmoothBetweenStepsAtEverySpeed) {
  for (const std::size_t haste : {0, 2}) {
    open({});
    give({Order::Kind::hasten, {}, haste});
    Timeline timeline;
    const Duration step = match->next_step().value();
    Duration since_step{};
    float before = 0;
    for (int frame = 0; frame < 300; ++frame) {
      for (since_step += 16ms; since_step >= step; since_step -= step) match->step();
      show(timeline);
      const FrameState state = timeline.play(16ms);
      const float moment = static_cast<float>(state.from.tick) + state.share;
      if (frame > 150) EXPECT_NEAR((moment - before) / (Millis(16) / step), 1, 0.15);
      before = moment;
    }
    EXPECT_LT(static_cast<float>(world_of(*match).tick) - before, 200ms / step + 1);
  }
}

TEST_F(TowersMatch, AnOrderIsAnsweredOnceEvenWhilePaused) {
  open({});
  Timeline timeline;
  show(timeline);
  give({Order::Kind::pause, {}, 1});
  give({Order::Kind::build, {1, 2}, 0});
  show(timeline);
  const FrameState state = timeline.play(16ms);
  EXPECT_EQ(state.latest.towers.size(), 1U);
  EXPECT_EQ(std::ranges::count(state.events, Event::Kind::built, &Event::kind), 1);
  EXPECT_TRUE(timeline.play(16ms).events.empty());
}

TEST(TowersFormats, ScoresOfVersion1AreReadWhole) {
  const TowersSaveFormat format(default_rules());
  const auto scores = format.read_score_list("tower-scores", fixture("scores-v1.json")).value();
  ASSERT_EQ(scores.size(), 1U);
  EXPECT_EQ(std::tuple(scores[0].board, scores[0].points, scores[0].stars),
            std::tuple("classic/classic", 1500, 3));
  EXPECT_EQ(scores[0].details, R"({"names":["Ada"],"title":"King's Road","wave":1,"won":true})");
  EXPECT_FALSE(format.read_score_list("tower-scores", bytes_of(R"({"version": 2, "boards": []})")));
}

TEST(TowersFormats, AReplayShowsEveryTickAsItWas) {
  LocalServices services;
  const auto match = start(services, {{"mode", "campaign"}, {"map", "meadow"}});
  Segmenter segmenter(match->recorder());
  std::vector<Buffer> states;
  Replay replay;
  for (; states.size() < 500; match->step()) {
    states.push_back(state_of(world_of(*match)));
    const auto segment = segmenter.follow();
    if (!segment) continue;
    ASSERT_TRUE(replay.open(segment->records));
    for (int tick = segment->last_tick; tick >= segment->first_tick; --tick)
      EXPECT_EQ(state_of(replay.match_info().scenario, replay.show(tick, true).value().from), states[tick]);
  }
}

TEST(TowersFormats, ASegmentOfCodec1StillPlays) {
  Replay replay;
  replay.codec = 1;
  ASSERT_TRUE(replay.open(fixture("codec-1.segment")));
  EXPECT_EQ(replay.match_info().scenario.map_id, "meadow");
  const FrameState state = replay.show(1e9, false).value();
  EXPECT_FALSE(state.from.enemies.empty());
  EXPECT_GT(std::ranges::count(state.events, Event::Kind::shot, &Event::kind), 0);
}

TEST_F(TowersMatch, ASavedGameOfVersion1StillResumes) {
  open({}, fixture("saved-v1.game"));
  EXPECT_EQ(world_of(*match).scenario.map_id, "meadow");
  EXPECT_FALSE(world_of(*match).towers.empty());
  give({Order::Kind::pause, {}, 0});
  play_out(*match);
  EXPECT_TRUE(match->outcome());
}

TEST(TowersFormats, ASegmentOfCodec2StillPlays) {
  Replay replay;
  ASSERT_TRUE(replay.open(fixture("codec-2.segment")));
  replay.side = 1;
  const FrameState state = replay.show(1e9, false).value();
  EXPECT_EQ(replay.match_info().scenario.map_id, "ford");
  EXPECT_EQ(state.overview.sides.size(), 2U);
  EXPECT_GT(std::ranges::count(state.events, Event::Kind::shot, &Event::kind), 0);
}

TEST_F(TowersMatch, ASavedGameOfVersion2StillResumes) {
  open({}, fixture("saved-v2.game"));
  const World& world = world_of(*match);
  EXPECT_EQ(std::pair(world.scenario.map_id, world.scenario.difficulty),
            std::pair(std::string("summit"), Difficulty::hard));
  EXPECT_GT(world.players[0].tally.damage, 0);
  EXPECT_NE(hero_of(world, ada), nullptr);
  give({Order::Kind::pause, {}, 0});
  play_out(*match);
  EXPECT_EQ(services.scores.at(0).board, "campaign/summit/hard");
}

TEST(TowersFormats, ADamagedSaveIsRefusedOrSafeToPlay) {
  for (const char* name : {"saved-v1.game", "saved-v2.game"}) {
    const Buffer sound = fixture(name);
    Random random(1);
    int refused = 0;
    for (int trial = 0; trial < 500; ++trial) {
      Buffer damaged = sound;
      damaged[random.below(damaged.size())] ^= static_cast<std::uint8_t>(1U << random.below(8));
      const auto report = read_saved_game(damaged);
      refused += static_cast<int>(!report);
      if (!report) continue;
      World world(report->match_info->scenario, report->scene(), 1);
      for (int steps = 0; steps < 10; ++steps) step(world);
      for (const Enemy& enemy : world.enemies) EXPECT_GE(position_of(world.scenario, enemy).x, 0);
    }
    EXPECT_GT(refused, 0);
  }
}

/// The model is the same game, never saved.
TEST(TowersFormats, SavingAndLoadingAtAnyStepOfAnyPlayChangesNothing) {
  for (const auto& [id, text] : built_in_maps().last(6)) {
    Random random = Random::stream(1, id);
    Field model(default_rules().scenario(Mode::campaign, id));
    seat_player(model, bob, "Bob");
    model.coins() = 6000;
    model.castle = model.scenario.terms.castle = 5000;
    model.waves_begun = 5;
    World reloaded = model;
    const Box area = model.scenario.map.area();
    for (int steps = 0; steps < 1500; ++steps) {
      const Vec2 point{random.between(0.0F, area.max.x), random.between(0.0F, area.max.y)};
      Order order{static_cast<Order::Kind>(random.below(Order::kinds)), tile_at(point, tile_px),
                  random.below(random.chance(0.5F) ? 2 : 8), point, random.between(0, 50)};
      if (order.kind != Order::Kind::build && order.kind != Order::Kind::sell && !model.towers.empty() &&
          random.chance(0.8F))
        order.tile = model.towers[random.below(model.towers.size())].tile;
      const PlayerId player = random.chance(0.7F) ? ada : bob;
      ASSERT_EQ(apply_order(reloaded, player, order), apply_order(model, player, order));
      step(model);
      step(reloaded);
      if (!random.chance(0.05F)) continue;
      const Report saved = read_saved_game(write_saved_game(reloaded.scenario, reloaded)).value();
      reloaded = World(saved.match_info->scenario, saved.scene(), 1);
      ASSERT_EQ(write_saved_game(reloaded.scenario, reloaded), write_saved_game(model.scenario, model))
          << id << ", " << steps;
    }
    EXPECT_GT(model.kills, 10) << id;
  }
}

TEST_F(TowersMatch, EightPlayTogetherAndSeeEachOthersPointersAndPings) {
  open({{"mode", "campaign"}});
  std::vector<Seat> friends;
  while (const auto next = match->join({.name = "Friend"})) friends.push_back(*next);
  ASSERT_EQ(friends.size(), 7U);
  match->connect(friends.back());
  Timeline timeline;
  show(timeline);
  for (const auto kind : {Order::Kind::point, Order::Kind::ping})
    EXPECT_TRUE(match->input(friends.back(), encode_order({.kind = kind, .point = {300, 200}})));
  give({.kind = Order::Kind::point, .point = {5, 5}});
  show(timeline);
  const FrameState state = timeline.play(16ms);
  EXPECT_EQ(state.latest.units.size(), 8U);
  ASSERT_EQ(state.overview.pointers.size(), 1U);
  EXPECT_EQ(std::pair(state.overview.pointers[0].player, state.overview.pointers[0].at),
            std::pair(PlayerId{7}, Vec2{300, 200}));
  EXPECT_EQ(std::ranges::count(state.events, Event::Kind::pinged, &Event::kind), 1);
}

TEST_F(TowersMatch, StarsBuyUpgradesForTheCampaignAlone) {
  const auto upgrades_in = [&](const OptionValues& options) {
    open(options);
    Timeline timeline;
    show(timeline);
    services.deliver();
    show(timeline);
    return timeline.match_info().viewer.value().upgrades;
  };
  const std::string choices = R"({"version": 1, "ranks": {"damage": 3, "hero": 1}})";
  // Seven stars: three from before there were difficulties, and four for a map won on hard. The rest count
  // for nothing.
  services.progress[PersonId{1}] = {{{"campaign/meadow", 3},
                                     {"campaign/mill/easy", 3},
                                     {"campaign/mill/hard", 1},
                                     {"campaign/own-0123", 3},
                                     {"campaign/marsh+Easy pack", 3},
                                     {"classic/classic", 3}},
                                    Buffer(choices.begin(), choices.end())};
  // The third rank of damage is more than is left.
  EXPECT_EQ(upgrades_in({{"mode", "campaign"}}), (Upgrades{8, 0, 0, 0, 0, 15}));
  EXPECT_EQ(upgrades_in({{"mode", "endless"}}), Upgrades{});
  EXPECT_EQ(upgrades_in({{"mode", "campaign"}, {"map", "daily"}}), Upgrades{});
  const json catalog = make_game()->campaign()->describe(services.progress[PersonId{1}]);
  EXPECT_EQ(std::pair(catalog["stars"], catalog["spent"]), std::pair(json(7), json(7)));
}

}  // namespace
}  // namespace parlor::towers
