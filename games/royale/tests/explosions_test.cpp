#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

TEST(Explosions, AShotBarrelSetsOffTheNextAndItsShooterHasTheKill) {
  Layout layout = duel({1000, 80});
  layout.obstacles = {{"barrel", {36, 30}}, {"barrel", {39, 30}}};
  TestWorld test(layout);
  test[second].health = 50;
  test.world.obstacle_health[1] = 10;
  arm(test[first], "sniper");
  test.shoot(first);
  EXPECT_EQ(test[second].health, 50);
  test.shoot(first);
  EXPECT_EQ(test[second].life, Life::dead);
  EXPECT_EQ(test.world[first].kills, 1);
  EXPECT_EQ(test.world[second].downed_by.weapon, weapon("barrel"));
}

TEST(Explosions, ACarSmokesIsWreckedThrowsOutItsDriverAndBlowsUp) {
  Layout layout = duel({800, 40});
  layout.cars = {{3800, 2950}};
  TestWorld test(layout);
  test.run(second, doing(Verb::ride));
  ASSERT_TRUE(test[second].driving());
  const Car& car = test.world.cars[0];
  arm(test[first], "sniper");
  for (int shot = 0; shot < 5; ++shot) test.shoot(first);
  EXPECT_EQ(car.state, CarState::smoking);
  EXPECT_EQ(test[second].health, 100);
  for (int shot = 0; shot < 4; ++shot) test.shoot(first);
  EXPECT_EQ(test.snapshot(first).cars.at(0).state, CarState::wrecked);
  EXPECT_TRUE(car.riders.empty());
  EXPECT_EQ(test[second].life, Life::dead);
  test[first].position = car.chassis.position;
  test.run(first, doing(Verb::ride));
  EXPECT_FALSE(test[first].riding());
}

TEST(Explosions, ATeamDoesNotDamageTheCarThatItIsIn) {
  TestWorld test({.teams = {{middle, middle + Vec2{400, 0}}, {{300, 300}}}, .cars = {middle + Vec2{400, 0}}});
  test.run(second, doing(Verb::ride));
  arm(test[first], "sniper");
  test.shoot(first);
  EXPECT_EQ(test.world.cars[0].damage, 0);
}

TEST(Explosions, AnImpactGrenadeBurstsOnTheFirstEnemyThatItMeets) {
  TestWorld test(duel({350, 0}));
  test.give(first, "impact");
  test.run(first, throwing("impact"));
  test.wait(a_second / 2);
  EXPECT_TRUE(test.world.grenades.empty());
  EXPECT_LT(test[second].health, 30);
}

TEST(Explosions, AFireBurnsWhoeverStaysInItUntilItGoesOut) {
  TestWorld test(duel({600, 0}));
  test.give(first, "firebomb");
  test.run(first, throwing("firebomb"));
  test.wait(a_second);
  ASSERT_TRUE(test.snapshot(first).grenades.at(0).burning);
  const float before = test[second].health;
  test.wait(a_second);
  EXPECT_FLOAT_EQ(before - test[second].health, 36);
  test.run(second, walking(east), a_second);
  const float escaped_with = test[second].health;
  test.wait(6 * a_second);
  EXPECT_EQ(test[second].health, escaped_with);
  EXPECT_TRUE(test.world.grenades.empty());
}

}  // namespace
}  // namespace parlor::royale
