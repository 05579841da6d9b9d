#include "engine/segmenter.hpp"
#include "towers/client/replay.hpp"
#include "towers/tests/staging.hpp"
#include "towers/versus_match.hpp"

namespace parlor::towers {
namespace {

Contest contest_of(std::size_t sides) {
  Contest contest(default_rules().scenario(Mode::versus, "classic"), sides, 1);
  for (World& board : contest.boards) {
    seat_player(board, ada, "Ada");
    board.units.clear();
    board.waves_begun = 1;
    board.countdown = 1'000'000;
  }
  return contest;
}

const Contest& contest_in(const Match& match) { return dynamic_cast<const VersusMatch&>(match).contest(); }

TEST(TowersVersus, ASendCostsCoinsRaisesIncomeAndGoesToEachRivalInTurnOrToTheOneNamed) {
  Contest contest = contest_of(3);
  World& own = contest.boards[0];
  const SendKind goblins = own.scenario.sends[0];
  const int coins = own[ada].coins;
  for (const int target : {0, 0, 0, 3, 1})
    EXPECT_EQ(apply_order(own, ada, {.kind = Order::Kind::send, .amount = target}), Verdict::allowed);
  EXPECT_EQ(apply_order(own, ada, {Order::Kind::send, {}, 7}), Verdict::not_ready);
  for (int steps = 0; steps < 2 * own.scenario.terms.pay_every - 1; ++steps) contest.step();

  EXPECT_EQ(own[ada].coins, coins + 5 * (goblins.income - goblins.price) + own.scenario.terms.wage);
  EXPECT_TRUE(own.enemies.empty());
  EXPECT_EQ(std::ssize(contest.boards[1].enemies), 2 * goblins.count);
  EXPECT_EQ(std::ssize(contest.boards[2].enemies), 3 * goblins.count);
}

TEST(TowersVersus, ItHasNoMinesPauseHasteOrEarlyWaves) {
  Contest contest = contest_of(2);
  World& own = contest.boards[0];
  EXPECT_EQ(std::ranges::count(own.scenario.towers, "mine", &TowerKind::id), 0);
  for (const auto kind : {Order::Kind::pause, Order::Kind::hasten, Order::Kind::call_wave})
    EXPECT_EQ(apply_order(own, ada, {kind, {}, 1}), Verdict::not_offered);
}

TEST(TowersVersus, SidesArePlacedAsTheyFallAndThenByTheirCastleWhenTimeIsUp) {
  Contest contest = contest_of(4);
  contest.boards[1].castle = 0;
  contest.boards[2].castle = 7;
  contest.boards[3][ada].income = 1;
  while (!contest.winner()) contest.step();
  EXPECT_EQ(contest.boards[0].tick, contest.boards[0].scenario.terms.longest);
  for (const auto& [side, place] : {std::pair(0, 2), {1, 4}, {2, 3}, {3, 1}})
    EXPECT_EQ(contest.boards[side].place, place);
}

TEST(TowersVersus, IfTheLastCastlesFallTogetherOneStillWins) {
  Contest contest = contest_of(2);
  for (World& board : contest.boards) board.castle = 0;
  contest.boards[1][ada].income = 1;
  contest.step();
  EXPECT_EQ(contest.winner(), 1U);
}

TEST(TowersVersus, FriendsWhoAskForOneTeamShareABoardAndBotsPlayTheRest) {
  LocalServices services;
  const auto match = start(services, {{"mode", "versus"}, {"players", "5"}, {"team_size", "2"}});
  std::vector<int> sides;
  for (const int team : {4, 2, 4}) {
    const Seat seat = match->join({.name = "Ada", .team = team}).value();
    match->connect(seat);
    sides.push_back(match->team_of(seat));
  }
  EXPECT_EQ(sides, (std::vector{0, 1, 0}));
  for (int steps = 0; steps < 100; ++steps) match->step();
  const auto& boards = contest_in(*match).boards;
  ASSERT_EQ(boards.size(), 3U);
  EXPECT_TRUE(boards[0].towers.empty());
  EXPECT_FALSE(boards[1].towers.empty());

  play_out(*match);
  match->shut_down();
  EXPECT_EQ(match->standing(Seat{1}).place, 3);
  EXPECT_TRUE(match->outcome().value().winner);
  EXPECT_FALSE(services.saved);
}

TEST(TowersVersus, OnceOnlyBotsAreLeftItRunsFourTimesAsFast) {
  LocalServices services;
  const auto match = start(services, {{"mode", "versus"}, {"players", "3"}});
  const Seat seat = match->join({.name = "Idler"}).value();
  match->connect(seat);
  const Duration usual = match->next_step().value();
  while (!match->is_out(seat)) {
    ASSERT_EQ(match->next_step(), usual);
    match->step();
  }
  match->step();
  EXPECT_EQ(match->next_step(), usual / 4);
}

TEST(TowersVersus, AViewHasOneBoardInFullAndASketchOfEach) {
  LocalServices services;
  const auto match = start(services, {{"mode", "versus"}, {"players", "3"}});
  const Seat seat = match->join({.name = "Eve", .role = Role::watcher}).value();
  match->connect(seat);
  Timeline timeline;
  for (int steps = 0; steps < 400; ++steps) {
    if (steps == 300) EXPECT_TRUE(match->input(seat, encode_order({Order::Kind::look, {}, 2})));
    match->step();
    for (Buffer view; match->write_view(seat, view); view.clear())
      ASSERT_NE(timeline.receive(view), parlor::Client::Received::malformed);
  }
  EXPECT_FALSE(match->input(seat, encode_order({Order::Kind::send})));
  const auto& boards = contest_in(*match).boards;
  const FrameState state = timeline.play(Millis(16));
  EXPECT_EQ(state_of(boards[2].scenario, state.latest), state_of(boards[2]));
  ASSERT_EQ(state.overview.sides.size(), 3U);
  EXPECT_EQ(state.overview.sides[1].towers.size(), boards[1].towers.size());
  EXPECT_EQ(state.overview.sides[1].enemies.size(), boards[1].enemies.size());
}

TEST(TowersVersus, AReplayHoldsEveryBoardToTheEnd) {
  LocalServices services;
  const auto match = start(services, {{"mode", "versus"}, {"map", "ford"}, {"players", "3"}});
  Segmenter segmenter(match->recorder());
  for (; match->next_step(); match->step()) std::ignore = segmenter.follow();
  auto last = segmenter.follow();
  if (!last) last = segmenter.finish();
  Replay replay;
  ASSERT_TRUE(replay.open(last.value().records));
  for (const World& board : contest_in(*match).boards) {
    EXPECT_EQ(state_of(board.scenario, replay.show(1e9, true).value().from), state_of(board));
    ++replay.side;
  }
}

}  // namespace
}  // namespace parlor::towers
