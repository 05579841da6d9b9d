#include "royale/match.hpp"
#include "royale/shared/view_codec.hpp"
#include "royale/sim/damage.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

class Seats : public testing::Test {
 protected:
  void kill(Seat seat) {
    while (match.world()[seat].alive())
      hurt(match.world(), seat, 1000, {Cause::weapon, third, weapon("sniper")});
  }

  RoyaleMatch match{
      build_world({.teams = {{middle, middle}, {{500, 500}, {500, 500}}, {{5000, 500}, {5000, 500}}}},
                  default_rules()),
      Difficulty::easy};
};

TEST_F(Seats, GoToTheTeamWishedForWhileItHasRoom) {
  for (const int team : {1, 1, 0}) EXPECT_EQ(match.team_of(match.join({.team = 1}).value()), team);
}

TEST_F(Seats, AreOpenToLatecomersUntilTheZoneFirstMoves) {
  match.world().tick = match.world().zone.schedule.starts;
  EXPECT_TRUE(match.join({}));
  match.step();
  EXPECT_FALSE(match.join({}));
}

TEST_F(Seats, AreNotForWatchers) { EXPECT_FALSE(match.join({.role = Role::watcher})); }

TEST_F(Seats, LeavingAndComingBackGivesNoSecondLife) {
  match.leave(match.join({.person = PersonId{7}}).value());
  EXPECT_FALSE(match.join({.person = PersonId{7}}));
  EXPECT_TRUE(match.join({.person = PersonId{8}}));
}

TEST_F(Seats, TheDeadWaitForAFriendButNotForABot) {
  match.join({});
  match.join({});
  kill(first);
  EXPECT_TRUE(match.is_playing(first));
  match.leave(second);
  EXPECT_FALSE(match.is_playing(first));
}

TEST_F(Seats, SomebodyKilledWhileAwayIsToldByWhom) {
  match.join({});
  kill(first);
  kill(fourth);
  match.step();
  match.step();
  match.connect(first);
  Buffer view;
  match.write_view(first, view);
  view.clear();
  match.write_view(first, view);
  ViewDecoder decoder(default_rules());
  ASSERT_TRUE(decoder.decode(Bytes(view).first(view.size() - 1)));
  ASSERT_EQ(decoder.news().notices.size(), 1U);
  EXPECT_EQ(decoder.news().notices[0].attacker, match.world()[third].name);
  EXPECT_EQ(decoder.snapshot().self.spread_seed, 0U) << "a watcher has no use for it";
}

}  // namespace
}  // namespace parlor::royale
