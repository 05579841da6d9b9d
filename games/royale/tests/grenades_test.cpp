#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

void set_off(TestWorld& game, Vec2 place) {
  game.world.grenades.push_back({++game.world.last_key, third, weapon("frag"), place, {}, game.world.tick});
  game.wait(1);
}

TEST(Grenades, AThrowLandsAboutWhereItWasAimedAndUsesOneUp) {
  for (const std::uint8_t reach : {std::uint8_t{10}, std::uint8_t{31}}) {
    TestWorld game(duel({0, 2000}));
    game[first].inventory[item("smoke")] = 2;
    game.run(first, throwing("smoke", reach));
    game.wait(2 * a_second);
    EXPECT_EQ(game[first].inventory[item("smoke")], 1);
    EXPECT_NEAR(game.world.smokes.at(0).position.x, middle.x + 700.0 * reach / 31, 30);
  }
}

TEST(Grenades, NoneIsThrownByAPlayerWhoHasNone) {
  TestWorld game(duel({0, 2000}));
  game.run(first, throwing("frag"));
  game.wait(a_second);
  EXPECT_TRUE(game.world.grenades.empty());
}

TEST(Grenades, ABlastFallsOffToNothingAtItsEdge) {
  const auto damage_at = [](float gap) {
    TestWorld game(duel({0, 2000}));
    game[first].health = 1000;
    set_off(game, middle + east * gap);
    return 1000 - game[first].health;
  };
  EXPECT_NEAR(damage_at(20), 130, 0.1);
  EXPECT_NEAR(damage_at(170), 65, 0.1);
  EXPECT_EQ(damage_at(311), 0);
}

TEST(Grenades, ABlastHurtsItsThrowerButNoTeammate) {
  TestWorld game({.teams = {{{500, 500}, {600, 500}}, {middle, middle + Vec2{0, 100}}}});
  set_off(game, middle + Vec2{200, 50});
  EXPECT_LT(game[third].health, 100);
  EXPECT_EQ(game[fourth].health, 100);
}

TEST(Grenades, NoBlastPassesThroughAWallOrAClosedDoor) {
  Random random(1);
  int hurt_with_it_gone = 0;
  for (int trial = 0; trial < 200; ++trial) {
    // A cottage, and to the west of it a wall of the maze.
    const bool in_the_maze = trial % 2 == 0;
    const Vec2 victim = in_the_maze
                            ? Vec2{2965, random.between(2800.0F, 3200.0F)}
                            : Vec2{random.between(3410.0F, 3790.0F), random.between(2910.0F, 3190.0F)};
    const Vec2 blast =
        in_the_maze
            ? Vec2{3110, victim.y + random.between(-150.0F, 150.0F)}
            : Box::around({3600, 3050}, {281, 231}).nearest_to(indoors + random.angle().direction() * 900);
    const std::vector<std::vector<Vec2>> teams{{victim}, {{500, 500}}, {{500, 5000}}};
    TestWorld sheltered({.teams = teams, .walls = {{{30, 20}, {30, 40}}}, .sites = {cottage()}});
    TestWorld exposed({.teams = teams});
    set_off(sheltered, blast);
    set_off(exposed, blast);
    ASSERT_EQ(sheltered[first].health, 100) << trial;
    hurt_with_it_gone += static_cast<int>(exposed[first].health < 100);
  }
  EXPECT_GT(hurt_with_it_gone, 110);
}

TEST(Grenades, OneThrownAtAWallFromAnyAngleStaysOnItsSide) {
  for (int turn = 0; turn < 64; ++turn) {
    TestWorld game({.teams = {{{3410, 2910}}, {{500, 500}}}, .sites = {cottage()}});
    game[first].inventory[item("smoke")] = 1;
    Command command = throwing("smoke");
    command.aim = Angle::from_units(turn * Angle::full_turn / 64);
    game.run(first, command, 2 * a_second);
    EXPECT_NE(game.world.map->building_over(game.world.smokes.at(0).position), nullptr) << turn;
  }
}

TEST(Grenades, SmokeHidesUntilItClearsButNotAtArmsLength) {
  TestWorld game(duel({600, 0}));
  game[first].inventory[item("smoke")] = 1;
  game.run(first, throwing("smoke", 26));
  game.wait(2 * a_second);
  EXPECT_TRUE(game.snapshot(first).players.empty());
  game[first].position = middle + Vec2{500, 0};
  game.wait(2);
  EXPECT_EQ(game.snapshot(first).players.size(), 1U);
  game[first].position = middle;
  game.wait(14 * a_second);
  EXPECT_EQ(game.snapshot(first).players.size(), 1U);
}

}  // namespace
}  // namespace parlor::royale
