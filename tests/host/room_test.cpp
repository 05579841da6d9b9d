#include "host/hosting.hpp"

namespace parlor {
namespace {

class Playing : public Hosting {
 protected:
  std::string code = open_room(/*start_at_once=*/true);
  Page& ann = enter(code, "ann");
  Page& bob = enter(code, "bob");
  static constexpr Seat anns{0};
  static constexpr Seat bobs{1};
};

TEST_F(Playing, StepsAtTheMatchsPaceAndSendsEachTheirOwnView) {
  loop.run_for(1s);
  EXPECT_EQ(toy.steps, 10);
  EXPECT_EQ(ann.views.back(), (Buffer{0, 10, 1}));
  EXPECT_EQ(bob.views.back(), (Buffer{1, 10, 1}));
}

TEST_F(Playing, AnInputCountsOnlyForItsSendersSeat) {
  bob.input({7});
  EXPECT_EQ(toy.inputs, (decltype(toy.inputs){{bobs, {7}}}));
}

TEST_F(Playing, ATurnBasedGameAnswersAnInputAtOnceAndIsNeverStepped) {
  toy.pace.reset();
  loop.run_for(5s);
  ann.input({7});
  EXPECT_EQ(toy.steps, 0);
  EXPECT_EQ(bob.views.back(), (Buffer{1, 1, 1}));
}

TEST_F(Playing, ACongestedClientSkipsViewsAndThenGetsTheLatest) {
  bob.slow = true;
  loop.run_for(1s);
  EXPECT_EQ(bob.views.size(), 1U);
  bob.slow = false;
  loop.run_for(100ms);
  EXPECT_EQ(bob.views.back()[1], 11);
}

TEST_F(Playing, ALostConnectionReturnsToTheSameSeatWithin60Seconds) {
  bob.session->end();
  loop.run_for(59s);
  EXPECT_EQ(toy.presence[bobs], "disconnected");
  const Page& again = enter(code, "bob");
  EXPECT_EQ(toy.presence[bobs], "connected");
  EXPECT_EQ(again.views.at(0)[0], 1);
  EXPECT_EQ(toy.entrants.size(), 2U);
}

TEST_F(Playing, After60SecondsTheSeatIsGivenUp) {
  bob.session->end();
  loop.run_for(60s);
  EXPECT_EQ(toy.presence[bobs], "left");
  EXPECT_EQ(ann.state()->members()->size(), 1U);
}

TEST_F(Playing, ASecondSocketEvictsTheFirstWhichCanThenDoNothing) {
  Page& newer = enter(code, "bob");
  EXPECT_EQ(bob.closed, Dismissal::replaced);
  bob.input({1});
  bob.ask(shell::CreateLeave);
  bob.session->end();
  newer.input({2});
  EXPECT_EQ(toy.inputs, (decltype(toy.inputs){{bobs, {2}}}));
  EXPECT_EQ(toy.presence[bobs], "connected");
}

TEST_F(Playing, EachResultIsTalliedOnceToItsProfile) {
  toy.standings[bobs] = {.won = true, .tallies = {{"kills", 3}}};
  toy.outcome.emplace();
  loop.run_for(1s);
  const Tallies expected{{"kills", 3}, {"matches", 1}, {"wins", 1}};
  EXPECT_EQ(store->profiles().tallies(profile("bob"))["toy"], expected);
  bob.ask(shell::CreateLeave);
  EXPECT_EQ(store->profiles().tallies(profile("bob"))["toy"], expected);
}

TEST_F(Playing, LeavingEarlyCountsAsALossOnceTheMatchEnds) {
  bob.ask(shell::CreateLeave);
  EXPECT_TRUE(store->profiles().tallies(profile("bob")).empty());
  toy.standings = {{anns, {.won = true}}, {bobs, {.won = true, .tallies = {{"kills", 3}}}}};
  toy.outcome.emplace();
  loop.run_for(1s);
  EXPECT_EQ(store->profiles().tallies(profile("bob"))["toy"], (Tallies{{"matches", 1}, {"wins", 0}}));
  EXPECT_EQ(store->profiles().tallies(profile("ann"))["toy"], (Tallies{{"matches", 1}, {"wins", 1}}));
}

TEST_F(Playing, TeamChatFollowsTheMatchsTeamsAndSkipsThoseWithoutASeat) {
  bob.ask(shell::CreateLeave);
  toy.all_on_team = 1;
  const Page& seated_elsewhere = enter(code, "cat");
  toy.admits = false;
  const Page& too_late = enter(code, "dan");
  ann.ask(shell::CreateSayDirect, "psst", true);
  EXPECT_EQ(ann.chat_lines.size(), 1U);
  EXPECT_TRUE(seated_elsewhere.chat_lines.empty());
  EXPECT_TRUE(too_late.chat_lines.empty());
}

TEST_F(Playing, PlayAgainWaitsForEverybodyAndALateInputStaysOutOfTheNewMatch) {
  toy.standings[anns] = {};
  loop.run_for(1s);
  ann.ask(shell::CreatePlayAgain);
  ann.ask(shell::CreateStart);
  EXPECT_EQ(ann.refusals, std::vector<std::string>{"in_match"});
  toy.standings[bobs] = {};
  loop.run_for(1s);
  EXPECT_EQ(toy.matches, 1);
  bob.ask(shell::CreatePlayAgain);
  EXPECT_EQ(toy.matches, 2);
  bob.session->receive(Buffer{7, 1});
  EXPECT_TRUE(toy.inputs.empty());
  EXPECT_FALSE(bob.closed);
}

TEST_F(Playing, SomebodyTooLateForASeatGetsOneInTheNextMatch) {
  toy.admits = false;
  const Page& cat = enter(code, "cat");
  toy.standings = {{anns, {}}, {bobs, {}}};
  loop.run_for(1s);
  EXPECT_TRUE(cat.views.empty());
  ann.ask(shell::CreatePlayAgain);
  bob.ask(shell::CreatePlayAgain);
  EXPECT_FALSE(cat.views.empty());
}

TEST_F(Playing, TheMatchIsToldTheRoundTripThatTheHostMeasured) {
  loop.run_for(3s);
  EXPECT_EQ(toy.latency, 40ms);
}

TEST_F(Playing, APingCarriesTheRoundTripAndTheMeanTickTime) {
  toy.on_step = [this] { loop.spend(2ms); };
  loop.run_for(10s);
  EXPECT_NEAR(bob.round_trip_ms, 40, 2);
  EXPECT_NEAR(bob.tick_ms, 2, 0.05);
}

TEST_F(Playing, AJobGivesItsResultOrItsErrorLater) {
  std::vector<Expected<int>> results;
  const auto keep = [&](Expected<int> result) { results.push_back(std::move(result)); };
  toy.services->run<int>([] { return 9; }, keep);
  toy.services->run<int>([]() -> int { throw std::runtime_error("no luck"); }, keep);
  const Error refusal = error_of(std::runtime_error("refused"));
  toy.services->run<int>([&]() -> Expected<int> { return std::unexpected(refusal); }, keep);
  EXPECT_TRUE(results.empty());
  loop.run_for();
  ASSERT_EQ(results.size(), 3U);
  EXPECT_EQ(results[0].value(), 9);
  EXPECT_EQ(results[1].error().text(), "no luck");
  EXPECT_EQ(results[2].error().text(), "refused");
}

TEST_F(Playing, AJobIsNotCompletedOnceItsMatchHasEnded) {
  bool completed = false;
  toy.services->run<int>([] { return 9; }, [&](const Expected<int>& /*result*/) { completed = true; });
  host.handle_for(code)->room->close(Dismissal::stopping);
  loop.run_for();
  EXPECT_FALSE(completed);
  EXPECT_EQ(bob.closed, Dismissal::stopping);
}

TEST_F(Playing, AnExceptionInAMatchEndsItsRoomAndNoOther) {
  const std::string other = open_room(/*start_at_once=*/false);
  const Page& elsewhere = enter(other, "cat");
  toy.throws = true;
  loop.run_for(1s);
  EXPECT_EQ(ann.closed, Dismissal::failed);
  EXPECT_FALSE(host.find_room(code));
  EXPECT_FALSE(elsewhere.closed);
}

TEST_F(Playing, ARoomClosesWhenTheLastLeavesAndLingersIfTheirConnectionWasLost) {
  const std::string other = open_room(/*start_at_once=*/false);
  enter(other, "cat").session->end();
  ann.ask(shell::CreateLeave);
  bob.ask(shell::CreateLeave);
  EXPECT_FALSE(host.find_room(code));
  loop.run_for(10min);
  EXPECT_TRUE(host.find_room(other));
  loop.run_for(1min);
  EXPECT_FALSE(host.find_room(other));
}

TEST_F(Playing, AnExceptionOnAnInputEndsTheRoomTooAndTheMatchStillSaves) {
  toy.throws = true;
  bob.input({1});
  EXPECT_EQ(ann.closed, Dismissal::failed);
  EXPECT_EQ(bob.closed, Dismissal::failed);
  EXPECT_TRUE(toy.shut_down);
}

TEST_F(Playing, ARoomInWhichNobodyDoesAnythingExpires) {
  allowed.idle_minutes = 3;
  loop.run_for(2min);
  bob.input({1});
  loop.run_for(2min + 59s);
  EXPECT_FALSE(ann.closed);
  loop.run_for(1s);
  EXPECT_EQ(ann.closed, Dismissal::idle);
  EXPECT_FALSE(host.find_room(code));
}

TEST_F(Playing, ARoomIsNeverClosedForIdlenessWhileItHasUnsavedWork) {
  allowed.idle_minutes = 3;
  toy.unsaved = toy.failing = true;
  loop.run_for(10min);
  EXPECT_FALSE(ann.closed);
  toy.unsaved = toy.failing = false;
  loop.run_for(1s);
  EXPECT_EQ(ann.closed, Dismissal::idle);
}

TEST_F(Playing, AStoppingHostWaitsForASaveAndCountsOneThatNeverWorks) {
  bool stopped = false;
  toy.unsaved = true;
  host.stop({}, [&] { stopped = true; });
  loop.run_for(1min);
  EXPECT_EQ(ann.closed, Dismissal::stopping);
  EXPECT_FALSE(stopped) << "a slow disk is waited for";
  toy.failing = true;
  loop.run_for(1s);
  EXPECT_TRUE(stopped);
  EXPECT_EQ(host.rooms_unsaved(), 1);
}

TEST_F(Playing, ASaveThatFailsAtTheStopIsTriedAgain) {
  bool stopped = false;
  toy.unsaved = toy.failing = true;
  host.stop({}, [&] { stopped = true; });
  loop.run_for(3s);
  toy.unsaved = toy.failing = false;
  loop.run_for(1s);
  EXPECT_TRUE(stopped);
  EXPECT_EQ(host.rooms_unsaved(), 0);
}

}  // namespace
}  // namespace parlor
