#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

TEST(Movement, PlayersStartWithFistsAndAHundredHealth) {
  TestWorld game(duel({500, 0}));
  EXPECT_EQ(game[first].health, 100);
  EXPECT_EQ(game[first].inventory, Inventory{});
  EXPECT_EQ(game.world.rules[game[first].inventory.weapon()].id, "fists");
}

TEST(Movement, SpeedIs360ASecondInEveryDirection) {
  for (int step = 0; step < 64; ++step) {
    TestWorld game(duel({2000, 0}));
    game.run(first, walking(Angle::from_units(step * 1024).direction()), a_second);
    EXPECT_NEAR(distance(game[first].position, middle), 360, 5) << step;
  }
}

TEST(Movement, ABodyOfRadius30StopsAtWallsAndEachObstacle) {
  const auto stops_at = [](Layout layout) {
    layout.teams = duel({0, 2000}).teams;
    TestWorld game(layout);
    game.run(first, walking(east), 3 * a_second);
    return game[first].position.x;
  };
  EXPECT_EQ(stops_at({.walls = {{{35, 20}, {35, 40}}}}), 3500 - 30);
  EXPECT_EQ(stops_at({.obstacles = {{"tree", {35, 30}}}}), 3500 - 50 - 30);
  EXPECT_EQ(stops_at({.obstacles = {{"rock", {35, 30}}}}), 3500 - 100 - 30);
  EXPECT_EQ(stops_at({.obstacles = {{"crate", {35, 30}}}}), 3500 - 100 - 30);
}

TEST(Movement, SlidesAlongAWallWithoutCatchingOnItsSeams) {
  for (const float along : {-1.0F, 1.0F}) {
    TestWorld game({.teams = {{{3070, 3003}}, {{500, 500}}}, .walls = {{{31, 5}, {31, 55}}}});
    for (int tick = 0; tick < 6 * a_second; ++tick) {
      const Vec2 before = game[first].position;
      game.run(first, walking({1, along}));
      ASSERT_EQ(game[first].position - before, (Vec2{0, 4.25F * along})) << tick;
    }
  }
}

TEST(Movement, RoundsACornerThatItClips) {
  TestWorld game({.teams = {{{3000, 2985}}, {{500, 500}}}, .walls = {{{32, 30}, {32, 40}}}});
  game.run(first, walking(east), 2 * a_second);
  EXPECT_GT(game[first].position.x, 3600);
}

TEST(Movement, NoWalkEndsInsideAnythingSolid) {
  TestWorld game({.teams = {{{3050, 3050}}, {{500, 500}}},
                  .walls = {{{26, 26}, {36, 26}},
                            {{26, 36}, {36, 36}},
                            {{26, 26}, {26, 36}},
                            {{36, 26}, {36, 36}},
                            {{31, 27}, {31, 31}}},
                  .obstacles = {{"rock", {29, 29}}, {"crate", {34, 34}}, {"tree", {29, 34}}}});
  Random random(7);
  for (int turn = 0; turn < 60; ++turn) {
    const Command command = walking(random.angle().direction());
    for (int tick = 0; tick < 40; ++tick) {
      game.run(first, command);
      const Vec2 at = game[first].position;
      ASSERT_EQ(game.world.terrain.settle({at, 29.8F}), at);
    }
  }
}

TEST(Rivers, WadingIsSlowerAndABridgeIsNot) {
  const auto run_in_half_a_second = [](float y) {
    TestWorld game({.teams = {{{2900, y}}, {{500, 500}}},
                    .rivers = {{{3000, 0}, {3000, 6000}}},
                    .bridges = {Box::around({3000, 2000}, {280, 110})}});
    game.run(first, walking(east), a_second / 2);
    return game[first].position.x - 2900;
  };
  EXPECT_NEAR(run_in_half_a_second(2000), 180, 2);
  EXPECT_NEAR(run_in_half_a_second(3000), 0.6 * 180, 3);
}

}  // namespace
}  // namespace parlor::royale
