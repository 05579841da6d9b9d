// When a match may start, and when its clock does.

#include <gmock/gmock.h>

#include "host/hosting.hpp"

namespace parlor {
namespace {

using testing::ElementsAre;

class HeldMatch : public Hosting {
 protected:
  HeldMatch() { ann.ask(shell::CreateStart); }

  static void report_drawn(Page& page) { page.ask(shell::CreateDrawn, page.state()->channel()); }
  [[nodiscard]] bool is_held() const { return ann.state()->party()->matches()->Get(0)->held(); }

  std::string code = open_room(/*start_at_once=*/false);
  Page& ann = enter(code, "ann", "", /*draws=*/true);
  Page& bob = enter(code, "bob", "", /*draws=*/true);
};

TEST_F(HeldMatch, SendsViewsButTakesNoStepUntilEveryPageHasDrawnIt) {
  report_drawn(ann);
  loop.run_for(5s);
  EXPECT_EQ(toy.steps, 0);
  EXPECT_FALSE(bob.views.empty());
  EXPECT_TRUE(is_held());
  EXPECT_FALSE(ann.state()->members()->Get(0)->loading());
  EXPECT_TRUE(ann.state()->members()->Get(1)->loading());

  report_drawn(bob);
  EXPECT_FALSE(is_held());
  loop.run_for(1050ms);
  EXPECT_EQ(toy.steps, 10);
}

TEST_F(HeldMatch, GoesOnWithoutAPageThatTakesTooLong) {
  report_drawn(ann);
  loop.run_for(limits::wait_for_pages - 1ms);
  EXPECT_TRUE(is_held());
  loop.run_for(1051ms);
  EXPECT_EQ(toy.steps, 10);
}

TEST_F(HeldMatch, DoesNotWaitForAPageThatHasGone) {
  report_drawn(ann);
  bob.session->end();
  EXPECT_FALSE(is_held());
}

TEST_F(HeldMatch, WaitsAgainForAPageThatIsReloaded) {
  report_drawn(bob);
  Page& again = enter(code, "bob", "", /*draws=*/true);
  report_drawn(ann);
  EXPECT_TRUE(is_held());
  report_drawn(again);
  EXPECT_FALSE(is_held());
}

TEST_F(HeldMatch, TheNextMatchIsHeldToo) {
  report_drawn(ann);
  report_drawn(bob);
  ann.ask(shell::CreateEndRound);
  ann.ask(shell::CreateStart);
  loop.run_for(1s);
  EXPECT_EQ(std::pair(toy.matches, toy.steps), std::pair(2, 0));
}

class BusyHost : public Hosting {
 protected:
  /// The toy match steps every 100 ms.
  void run_with_steps_of(Duration time) {
    toy.on_step = [this, time] { loop.spend(time); };
    loop.run_for(15s);
  }

  Page& ann = enter(open_room(/*start_at_once=*/true), "ann");
  Page& bob = enter(try_to_open("bob").value(), "bob");
};

TEST_F(BusyHost, RefusesAMatchThatWouldNotFitAndKeepsTheRunningOneOnTime) {
  run_with_steps_of(45ms);
  EXPECT_NEAR(host.lowest_load(), 0.45, 0.03);
  bob.ask(shell::CreateStart);
  EXPECT_THAT(bob.refusals, ElementsAre("host_busy"));
  EXPECT_EQ(toy.matches, 1);
  const int before = toy.steps;
  loop.run_for(1s);
  EXPECT_EQ(toy.steps - before, 10);
}

TEST_F(BusyHost, PlayAgainIsNotRefusedForTheMatchThatItReplaces) {
  run_with_steps_of(45ms);
  toy.standings[Seat{0}] = {};
  loop.run_for(100ms);
  ann.ask(shell::CreatePlayAgain);
  EXPECT_THAT(ann.refusals, ElementsAre());
  EXPECT_EQ(toy.matches, 2);
}

TEST_F(BusyHost, TakesAMatchThatFits) {
  run_with_steps_of(30ms);
  bob.ask(shell::CreateStart);
  EXPECT_THAT(bob.refusals, ElementsAre());
  EXPECT_EQ(toy.matches, 2);
}

TEST_F(BusyHost, OpensALobbyButNoRoomThatStartsAtOnceUntilTheLoadHasFallen) {
  run_with_steps_of(85ms);
  EXPECT_EQ(try_to_open("cat", /*start_at_once=*/true), std::unexpected(NoRoom::host_busy));
  EXPECT_TRUE(try_to_open("cat").has_value());
  run_with_steps_of(1ms);
  EXPECT_TRUE(try_to_open("cat", /*start_at_once=*/true).has_value());
}

TEST(TickLoads, MatchesThatStartTogetherAreCountedBeforeTheyHaveRun) {
  TickLoad load;
  const TimePoint now{1h};
  int admitted = 0;
  while (load.reserve(now, 0.2)) ++admitted;
  EXPECT_EQ(admitted, 3);
}

TEST(TickLoads, AnIdleThreadTakesEvenAMatchThatIsTooMuchForIt) {
  EXPECT_TRUE(TickLoad().reserve(TimePoint{1h}, 2));
}

TEST(TickLoads, OneLongStallRefusesNothing) {
  TickLoad load;
  load.add(TimePoint{1h}, 30s);
  EXPECT_LT(load.share(TimePoint{1h}), 0.1);
}

}  // namespace
}  // namespace parlor
