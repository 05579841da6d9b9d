#include "royale/sim/damage.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

/// `first` and `second` are a duo, side by side; so are `third` and `fourth`, far off. A lone player remains.
class Duo : public testing::Test {
 protected:
  void fell(Seat victim) { hurt(game.world, victim, 1000, {Cause::weapon, third, weapon("sniper")}); }

  TestWorld game{{.teams = {{middle, middle + Vec2{80, 0}}, {{1000, 1000}, {1100, 1000}}, {{3000, 5500}}}}};
};

TEST_F(Duo, ShotsPassThroughTeammates) {
  game[third].position = middle + Vec2{300, 20};
  arm(game[first], "pistol");
  game.shoot(first);
  EXPECT_EQ(game[second].health, 100);
  EXPECT_EQ(game[third].health, 90);
}

TEST_F(Duo, TheKnockedCrawlAndCannotAttack) {
  arm(game[first], "pistol");
  fell(first);
  ASSERT_EQ(game[first].life, Life::knocked);
  Command command = walking(-east);
  command.firing = true;
  game.run(first, command, a_second);
  EXPECT_EQ(game[first].position, (middle - Vec2{90, 0}));
  EXPECT_EQ(game[first].inventory[Slot::first_gun].loaded, 20);
}

TEST_F(Duo, TheKnockedDieWhenTheirBarEmptiesAndWhoeverKnockedThemHasTheKill) {
  fell(first);
  game.wait(29 * a_second);
  EXPECT_EQ(game[first].life, Life::knocked);
  EXPECT_EQ(game.world[third].kills, 0);
  game.wait(a_second + 2);
  EXPECT_EQ(game[first].life, Life::dead);
  EXPECT_EQ(game.world[third].kills, 1);
  EXPECT_EQ(result_of(game.world, first)->rank, 0) << "the team is still in";
}

TEST_F(Duo, AllDieWhenTheWholeTeamIsDown) {
  fell(first);
  fell(second);
  EXPECT_EQ(game[first].life, Life::dead);
  EXPECT_EQ(game[second].life, Life::dead);
  EXPECT_EQ(game.world[third].kills, 2);
  EXPECT_EQ(result_of(game.world, first)->rank, 3);
}

TEST_F(Duo, ARevivalTakesFourSecondsHoldsTheBarAndLeavesTenHealth) {
  fell(first);
  game.run(second, doing(Verb::interact));
  game.wait(4 * a_second - 1);
  EXPECT_EQ(game[first].life, Life::knocked);
  EXPECT_EQ(game[first].health, 100);
  game.wait(1);
  EXPECT_EQ(game[first].life, Life::standing);
  EXPECT_EQ(game[first].health, 10);
}

TEST_F(Duo, TheTeamSeesHowFarARevivalHasGot) {
  const auto progress = [&](Seat viewer) { return game.snapshot(viewer).team.at(0).revival_percent; };
  fell(first);
  EXPECT_EQ(progress(first), 0);
  game.run(second, doing(Verb::interact));
  EXPECT_NEAR(progress(first), 2, 1);
  game.wait(2 * a_second);
  EXPECT_NEAR(progress(first), 51, 1);
  EXPECT_NEAR(progress(second), 51, 1);
  game.run(second, walking(east), a_second / 2);
  EXPECT_EQ(progress(first), 0);
}

TEST_F(Duo, APlayerWhoNamesAnItemPicksUpNoOther) {
  add_pile(game.world, middle, item("bandage"), 3);
  add_pile(game.world, middle + Vec2{50, 0}, item("vest"), 1);
  for (int press = 0; press < 2; ++press) game.run(first, doing(Verb::interact, index(item("vest")) + 1));
  EXPECT_EQ(game[first].inventory[item("vest")], 1);
  EXPECT_EQ(game.on_the_ground("bandage"), 3);
}

TEST_F(Duo, WalkingAwayBreaksOffARevival) {
  fell(first);
  game.run(second, doing(Verb::interact));
  game.run(second, walking(east), a_second / 2);
  game.run(second, walking(-east), a_second / 4);
  game.wait(5 * a_second);
  EXPECT_EQ(game[first].life, Life::knocked);
}

TEST_F(Duo, AnEnemyCannotRevive) {
  fell(first);
  game[third].position = middle;
  game.run(third, doing(Verb::interact));
  game.wait(5 * a_second);
  EXPECT_EQ(game[first].life, Life::knocked);
}

TEST_F(Duo, TheDeadWatchOnlyTheirTeamWhileItLivesAndThenAnybody) {
  fell(first);
  fell(first);
  for (int press = 0; press < 5; ++press) {
    game.run(first, doing(Verb::watch_next));
    EXPECT_EQ(game.snapshot(first).self.position, game[second].position);
  }
  fell(second);
  game.wait(1);
  EXPECT_EQ(game.snapshot(first).self.position, game[third].position) << "the killer comes first";
  game.run(first, doing(Verb::watch_next));
  EXPECT_EQ(game.snapshot(first).self.position, game[fourth].position);
}

TEST_F(Duo, TheMapShowsTeammatesTheirPingsAndTheEnemiesThatTheySee) {
  game[second].position = {1000, 1500};
  game.run(second, {.action = {.verb = Verb::ping, .place = {7, 8}}});
  game.wait(a_second);
  const Snapshot mine = game.snapshot(first);
  EXPECT_TRUE(mine.players.empty());
  EXPECT_EQ(mine.team.at(1).position, game[second].position);
  EXPECT_EQ(mine.team.at(1).ping, (TilePos{7, 8}));
  EXPECT_EQ(mine.spotted, (std::vector<TilePos>{{10, 10}, {11, 10}}));
  for (const Mate& enemy : game.snapshot(third).team) EXPECT_FALSE(enemy.ping);
  EXPECT_TRUE(game.snapshot(Seat{4}).spotted.empty());
}

TEST_F(Duo, AnEmoteShowsForAWhile) {
  game.run(second, doing(Verb::emote, 3));
  EXPECT_EQ(game.snapshot(first).players.at(0).appearance.emote, 3);
  game.wait(3 * a_second);
  EXPECT_EQ(game.snapshot(first).players.at(0).appearance.emote, 0);
}

}  // namespace
}  // namespace parlor::royale
