// What every game in the list, and the example, must do, whatever it is.

#include <gtest/gtest.h>

#include <fstream>
#include <utility>

#include "cli/games.hpp"
#include "core/segment.hpp"
#include "engine/crowd.hpp"
#include "engine/pinned.hpp"
#include "engine/segmenter.hpp"
#include "paddles/game.hpp"

namespace parlor {
namespace {

const Games& games() {
  static const Games all = [] {
    Games list = all_games();
    if (find_game(list, "paddles") == nullptr) list.push_back(paddles::make_game());
    return list;
  }();
  return all;
}

std::vector<std::string> game_ids() {
  std::vector<std::string> ids;
  for (const auto& game : games()) ids.emplace_back(game->id());
  return ids;
}

class EveryGame : public testing::TestWithParam<std::string> {
 protected:
  const Game& game = *find_game(games(), GetParam());
  LocalServices services;
};

TEST_P(EveryGame, StartsWithItsDefaultsAndHasAViewForANewScreen) {
  EXPECT_FALSE(game.title().empty());
  OptionValues fallbacks;
  for (const OptionSpec& spec : game.options()) fallbacks[spec.key] = spec.fallback;
  const Options options = Options::parse(game.options(), fallbacks).value();
  const auto match = game.start({.options = options}, services).value();

  const Seating seating = game.seating(options);
  EXPECT_EQ(seating.seats % seating.team_size, 0);
  for (int person = 0; person < seating.seats; ++person) {
    const auto seat = match->join({.name = "Somebody"});
    ASSERT_TRUE(seat);
    services.deliver();
    match->connect(*seat);
    services.deliver();
    Buffer view;
    EXPECT_TRUE(match->write_view(*seat, view));
  }
  EXPECT_FALSE(match->join({.name = "One too many"}));
}

TEST_P(EveryGame, SurvivesNoiseAndComingsAndGoingsAndPlaysThemTheSameTwice) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Crowd one(game, seed);
    Crowd again(game, seed);
    one.play(1500);
    again.play(1500);
    EXPECT_EQ(one.match->state_hash(), again.match->state_hash());
    EXPECT_EQ(one.views.value(), again.views.value());
    EXPECT_EQ(one.fault, "");
    EXPECT_GT(one.refused, 0);
    EXPECT_GT(one.accepted, 0);
  }
}

TEST_P(EveryGame, ARefusedInputChangesNothing) {
  Crowd clean(game, 1);
  Crowd fouled(game, 1);
  for (int round = 0; round < 50; ++round) {
    clean.play(10);
    fouled.play(10);
    for (const auto& entry : fouled.seats) {
      EXPECT_FALSE(fouled.match->input(entry.first, {}));
      EXPECT_FALSE(fouled.match->input(entry.first, Buffer(2000, 0xFF)));
    }
  }
  EXPECT_EQ(clean.match->state_hash(), fouled.match->state_hash());
}

/// A hash of what happens in a match of bots, and of what a crowd sees of another. The seed itself is in
/// neither.
std::uint64_t hash_of_play(const Game& game, std::uint64_t seed) {
  const MatchSetup setup{.options = Options::parse(game.options(), {}).value(), .seed = seed};
  Crowd crowd(game, setup);
  crowd.play(200);
  StateHash play = crowd.later_views;

  Crowd nobody(game, setup);
  Match& match = *nobody.match;
  const auto recorder = match.recorder();
  Buffer changes;
  std::vector<Mark> marks;
  if (recorder) recorder->write_keyframe(changes);
  changes.clear();
  for (int steps = 0; steps < 600 && match.next_step(); ++steps) {
    match.step();
    nobody.deliver();
    play.add(steps);
    if (recorder && recorder->due()) recorder->write_change(changes, marks);
  }
  for (const std::uint8_t byte : changes) play.add(byte);
  return play.value();
}

TEST_P(EveryGame, PlaysDifferentlyFromAnotherSeed) {
  std::set<std::uint64_t> plays;
  for (const std::uint64_t seed : {1, 2, 3, 4}) plays.insert(hash_of_play(game, seed));
  EXPECT_GT(plays.size(), 1U);
  EXPECT_TRUE(plays.contains(hash_of_play(game, 1)));
}

TEST_P(EveryGame, PlaysItsPinnedMatchesToTheirHashes) {
  std::ifstream file("games/" + GetParam() + "/tests/pinned.txt");
  int count = 0;
  for (std::string line; std::getline(file, line); ++count)
    EXPECT_EQ(play_pinned(game, line), as_pinned_here(line));
  EXPECT_GE(count, 3);
}

TEST_P(EveryGame, LeftToItsBotsEndsOrComesToRestAndThenStaysSo) {
  Crowd crowd(game, 2);
  crowd.play(300);
  Match& match = *crowd.match;
  for (const auto& entry : crowd.seats) match.leave(entry.first);
  for (int steps = 0; match.next_step(); ++steps) {
    ASSERT_LT(steps, 1'000'000);
    match.step();
    crowd.deliver();
  }
  const std::uint64_t at_rest = match.state_hash();
  match.step();
  EXPECT_EQ(match.state_hash(), at_rest);
  for (const auto& entry : crowd.seats) EXPECT_TRUE(!match.outcome() || !match.is_playing(entry.first));
}

TEST_P(EveryGame, RecordingChangesNothingAndASeekNeedsAtMostFiveSecondsOfIt) {
  Random random(3);
  const MatchSetup setup{.options = random_options(game, random), .seed = 3};
  const auto plain = game.start(setup, services).value();
  const auto recorded = game.start(setup, services).value();
  auto recorder = recorded->recorder();
  ASSERT_EQ(recorder != nullptr, game.replay_codec() > 0);
  if (!recorder) return;

  Segmenter segmenter(std::move(recorder));
  std::vector<Segment> segments;
  for (;; recorded->step(), plain->step()) {
    if (auto segment = segmenter.follow()) segments.push_back(std::move(*segment));
    if (!recorded->next_step() || segments.size() == 5) break;
  }
  EXPECT_EQ(recorded->state_hash(), plain->state_hash());
  ASSERT_GT(segments.size(), 1U);
  for (int tick = segments[0].first_tick; const Segment& segment : segments) {
    const auto records = split_segment(segment.records).value();
    EXPECT_EQ(records.front().tick, std::exchange(tick, records.back().tick));
    EXPECT_LE(records.back().tick - records.front().tick, 5 * segmenter.ticks_per_second());
  }
}

INSTANTIATE_TEST_SUITE_P(List, EveryGame, testing::ValuesIn(game_ids()),
                         [](const auto& one) { return one.param; });

TEST(Options, IgnoreCaseAndSpacesAndNameWhatIsWrong) {
  const std::vector<OptionSpec> specs{{.key = "mode", .fallback = "solo", .choices = {"solo", "duo"}},
                                      {.key = "seed", .min = 0, .max = 9}};
  EXPECT_EQ(Options::parse(specs, {{" Mode", "DUO "}})->word("mode"), "duo");
  EXPECT_EQ(Options::parse(specs, {})->number("seed"), std::nullopt);
  EXPECT_EQ(Options::parse(specs, {{"seed", "07"}})->number("seed"), 7);
  EXPECT_EQ(Options::parse(specs, {{"mode", ""}}).error().text(), "mode: must be one of solo, duo");
  EXPECT_EQ(Options::parse(specs, {{"seed", "1.5"}}).error().text(),
            "seed: must be a whole number from 0 to 9");
  EXPECT_EQ(Options::parse(specs, {{"size", "1"}}).error().text(),
            "size: no such option; there are mode, seed");
}

}  // namespace
}  // namespace parlor
