#include "host/hosting.hpp"

namespace parlor {
namespace {

TEST_F(Hosting, ManyRoomsRunAtOnceUpToTheLimit) {
  allowed.rooms = 20;
  for (int i = 0; i < allowed.rooms; ++i) {
    const std::string maker = std::to_string(i);
    enter(try_to_open(maker, /*start_at_once=*/true).value(), maker);
  }
  EXPECT_EQ(try_to_open("ann").error(), NoRoom::host_full);
  loop.run_for(150ms);
  EXPECT_EQ(toy.steps, allowed.rooms);
  EXPECT_EQ(host.meters().ticks.at("toy").late.count(), allowed.rooms);
}

TEST_F(Hosting, RoomsThatStartTogetherStepInTurnWithinAThirtiethOfASecond) {
  constexpr int rooms = 10;
  for (int i = 0; i < rooms; ++i) {
    const std::string maker = std::to_string(i);
    enter(try_to_open(maker, /*start_at_once=*/true).value(), maker);
  }
  loop.run_for(99ms);
  for (int ms = 0; ms < 34; ++ms) {
    const int before = toy.steps;
    loop.run_for(1ms);
    EXPECT_LE(toy.steps - before, 1) << ms;
  }
  EXPECT_EQ(toy.steps, rooms);
}

TEST_F(Hosting, RoomsSpreadOverTheLoopsAndThoseWithSlowStepsRunApart) {
  std::array<ManualLoop, 4> threads;
  Host spread({loop, {threads.data(), &threads[1]}, {&threads[2], &threads[3]}}, *store, games, allowed, "");
  for (const bool slow_steps : {false, true}) {
    toy.slow_steps = slow_steps;
    std::map<const LoopThread*, int> rooms_in;
    for (int i = 0; i < 4; ++i) {
      const auto code =
          spread.open_room({{unowned(*games[0]), Options::parse(games[0]->options(), {}).value()}});
      ++rooms_in[spread.find_room(code.value())->thread];
    }
    EXPECT_EQ(rooms_in[&threads[slow_steps ? 2 : 0]], 2);
    EXPECT_EQ(rooms_in[&threads[slow_steps ? 3 : 1]], 2);
  }
}

TEST_F(Hosting, AProfileAtItsLimitOfRoomsLosesOneThatNobodyIsInOrIsRefused) {
  allowed.rooms_per_profile = 2;
  const std::string used = open_room(/*start_at_once=*/false);
  enter(used, "bob");
  const std::string forgotten = open_room(/*start_at_once=*/false);
  enter(open_room(/*start_at_once=*/false), "ann");
  EXPECT_TRUE(host.find_room(used));
  EXPECT_FALSE(host.find_room(forgotten));
  EXPECT_EQ(try_to_open("ann").error(), NoRoom::profile_full);
  EXPECT_TRUE(try_to_open("bob"));
}

class Stopping : public Hosting {
 protected:
  Stopping() {
    host.stop(60s, [this] { stopped = true; });
    loop.run_for();
  }

  const Page& waiting = enter(open_room(/*start_at_once=*/false), "cat");
  std::string code = open_room(/*start_at_once=*/true);
  Page& ann = enter(code, "ann");
  bool stopped = false;
};

TEST_F(Stopping, OpensNoRoomClosesLobbiesAndTellsPlayersHowLongTheyHave) {
  EXPECT_EQ(try_to_open("bob").error(), NoRoom::stopping);
  EXPECT_EQ(waiting.closed, Dismissal::stopping);
  EXPECT_EQ(ann.state()->stops_in_seconds(), 60);
  loop.run_for(59s);
  EXPECT_FALSE(ann.closed);
  EXPECT_FALSE(stopped);
  loop.run_for(1s);
  EXPECT_EQ(ann.closed, Dismissal::stopping);
  EXPECT_TRUE(toy.shut_down);
  EXPECT_TRUE(stopped);
}

TEST_F(Stopping, AMatchThatEndsInTimeIsCountedAndNoOtherStarts) {
  toy.standings[Seat{0}] = {.won = true};
  toy.outcome.emplace();
  loop.run_for(1s);
  ann.ask(shell::CreatePlayAgain);
  ann.ask(shell::CreateStart);
  EXPECT_EQ(ann.refusals, std::vector<std::string>{"stopping"});
  EXPECT_EQ(toy.matches, 1);
  loop.run_for(5s);
  EXPECT_TRUE(stopped);
  EXPECT_EQ(store->profiles().tallies(profile("ann"))["toy"]["wins"], 1);
}

TEST_F(Stopping, ADroppedPlayerCanStillComeBack) {
  ann.session->end();
  loop.run_for(10s);
  EXPECT_EQ(enter(code, "ann").state()->stops_in_seconds(), 50);
}

TEST(Histogram, GivesTheBoundThatAShareOfTheTimesAreWithin) {
  Histogram times;
  for (int i = 0; i < 99; ++i) times.add(900us);
  times.add(1s);
  EXPECT_EQ(times.bound_of(0.99), 1.0);
  EXPECT_EQ(times.bound_of(1), Histogram::bounds_ms.back());
  EXPECT_DOUBLE_EQ(times.total_ms(), 1089.1);
}

}  // namespace
}  // namespace parlor
