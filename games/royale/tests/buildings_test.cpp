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

TEST(Buildings, ARoofHidesPeopleAndLootUntilOneIsUnderIt) {
  TestWorld game = by_a_cottage(doorstep, indoors);
  add_pile(game.world, indoors, item("medkit"), 1);
  game.run(first, doing(Verb::door));
  EXPECT_TRUE(game.snapshot(first).players.empty());
  EXPECT_TRUE(game.snapshot(first).piles.empty());
  game.run(first, walking(north), a_second / 3);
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

}  // namespace
}  // namespace parlor::royale
