#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

constexpr Vec2 north{0, -1};

TestWorld by_a_cottage(Vec2 one, Vec2 other) {
  return TestWorld({.teams = {{one}, {other}, {{500, 500}}}, .sites = {cottage()}});
}

TEST(Buildings, AClosedDoorStopsAWalkerUntilItIsOpened) {
  TestWorld game = by_a_cottage(doorstep, {500, 5000});
  game.run(first, walking(north), a_second);
  EXPECT_EQ(game.world.map->building_over(game[first].position), nullptr);
  game.run(first, doing(Verb::door));
  game.run(first, walking(north), a_second / 2);
  EXPECT_NE(game.world.map->building_over(game[first].position), nullptr);
}

TEST(Buildings, ADoorStopsBulletsOnlyWhileItIsClosed) {
  TestWorld game = by_a_cottage(doorstep, indoors);
  arm(game[first], "pistol");
  game.shoot(first, north);
  EXPECT_EQ(game[second].health, 100);
  game.run(first, doing(Verb::door));
  game.shoot(first, north);
  EXPECT_LT(game[second].health, 100);
}

TEST(Buildings, ADoorDoesNotCloseOnSomebody) {
  TestWorld game = by_a_cottage(doorstep, indoors);
  game.run(first, doing(Verb::door));
  game[second].position = {3550, 3250};
  game.run(first, doing(Verb::door));
  EXPECT_FALSE(game.world.terrain.stands(front_door));
  game[second].position = indoors;
  game.run(first, doing(Verb::door));
  EXPECT_TRUE(game.world.terrain.stands(front_door));
}

TEST(Buildings, ARoofHidesPeopleAndLootUntilItsDoorIsOpened) {
  TestWorld game = by_a_cottage(doorstep, indoors);
  add_pile(game.world, indoors, item("medkit"), 1);
  EXPECT_TRUE(game.snapshot(first).players.empty());
  EXPECT_TRUE(game.snapshot(first).piles.empty());
  game.run(first, doing(Verb::door));
  EXPECT_EQ(game.snapshot(first).players.size(), 1U);
  EXPECT_EQ(game.snapshot(first).piles.size(), 1U);
}

TEST(Buildings, SomebodyInsideSeesOutOnlyThroughAnOpenDoor) {
  TestWorld game = by_a_cottage(doorstep, indoors);
  EXPECT_TRUE(game.snapshot(second).players.empty());
  game.run(first, doing(Verb::door));
  EXPECT_EQ(game.snapshot(second).players.size(), 1U);
}

TEST(Buildings, LootCannotBeTakenThroughAWall) {
  TestWorld game = by_a_cottage({3297, 3050}, {500, 5000});
  add_pile(game.world, {3380, 3050}, item("medkit"), 1);
  game.run(first, doing(Verb::interact));
  EXPECT_EQ(game.on_the_ground("medkit"), 1);
}

TEST(Buildings, AWindowLetsSightAndShotsThroughBothWaysAndNobody) {
  const Vec2 down{0, 1};
  TestWorld test({.teams = {{{3650, 2600}}, {{3650, 3050}}, {{300, 300}}}, .sites = {cottage()}});
  EXPECT_EQ(test.snapshot(first).players.size(), 1U);
  EXPECT_EQ(test.snapshot(second).players.size(), 1U);
  arm(test[first], "pistol");
  test.shoot(first, down);
  EXPECT_LT(test[second].health, 100);
  test.run(first, walking(down), 2 * a_second);
  EXPECT_LT(test[first].position.y, 2800);
  add_pile(test.world, {3650, 2880}, item("medkit"), 1);
  test.run(first, doing(Verb::interact));
  EXPECT_EQ(test.on_the_ground("medkit"), 1);
}

TEST(Buildings, FurnitureIsInTheWayUntilItIsBrokenAndSomeHoldsLoot) {
  TestWorld test({.teams = {{{3600, 3150}}, {{300, 300}}}, .sites = {cottage()}});
  test.run(first, walking(east), a_second);
  EXPECT_NEAR(test[first].position.x, 3750 - 44 - 30, 1);
  test.run(first, firing(), 3 * a_second);
  test.run(first, walking(east), a_second);
  EXPECT_GT(test[first].position.x, 3750);
  EXPECT_FALSE(test.world.piles.empty());
}

TEST(Buildings, AVaultOpensOnlyAfterAnAlarmThatEverybodyIsToldOf) {
  TestWorld test({.teams = {{{3450, 3920}}, {{300, 300}}}, .sites = {site_of("vault", {30, 30})}});
  const ObstacleId door = test.world.map->obstacle_on({34, 38});
  test.run(first, doing(Verb::door), 5 * a_second);
  EXPECT_TRUE(test.world.terrain.stands(door));
  EXPECT_EQ(test.snapshot(second).alarms, (std::vector{Alarm{{3450, 3850}, Tick{6 * a_second + 1}}}));
  test.wait(2 * a_second);
  EXPECT_FALSE(test.world.terrain.stands(door));
  test.run(first, doing(Verb::door));
  EXPECT_TRUE(test.world.terrain.stands(door));
  EXPECT_TRUE(test.world.alarms.empty());
}

}  // namespace
}  // namespace parlor::royale
