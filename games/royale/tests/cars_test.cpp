#include "royale/sim/damage.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

constexpr Vec2 parking_spot{1000, 3000};

/// A squad of four beside a car that faces east, and an enemy.
Layout car_park(Vec2 enemy = {500, 500}) {
  return {.teams = {{parking_spot + Vec2{0, 110}, parking_spot + Vec2{70, 110}, parking_spot + Vec2{0, -110},
                     parking_spot + Vec2{70, -110}},
                    {enemy},
                    {{300, 5500}}},
          .cars = {parking_spot}};
}
constexpr Seat outsider{4};

TEST(Cars, OneCarriesAWholeSquadAtOverTwiceTheSpeedOfARunner) {
  TestWorld game(car_park());
  for (const Seat seat : {first, second, third, fourth}) game.run(seat, doing(Verb::ride));
  game.run(first, walking(east), 2 * a_second);
  const float before = game[fourth].position.x;
  game.run(first, walking(east), a_second);
  EXPECT_GT(game[fourth].position.x - before, 2 * 360);
  for (const Seat seat : {first, second, third, fourth})
    EXPECT_TRUE(within(game[seat].position, game.world.cars[0].chassis.position, 80));
}

TEST(Cars, APassengerCannotSteerUntilTheDriverGetsOut) {
  TestWorld game(car_park());
  for (const Seat seat : {first, second}) game.run(seat, doing(Verb::ride));
  game.run(second, walking(east), a_second);
  EXPECT_EQ(game.world.cars[0].chassis.position, parking_spot);
  game.run(first, doing(Verb::ride));
  game.run(second, walking(east), a_second);
  EXPECT_GT(game.world.cars[0].chassis.position.x, parking_spot.x + 200);
  EXPECT_FALSE(game[first].riding());
}

TEST(Cars, AnEnemyCannotGetIn) {
  TestWorld game(car_park(parking_spot + Vec2{-120, 0}));
  game.run(first, doing(Verb::ride));
  game.run(outsider, doing(Verb::ride));
  EXPECT_FALSE(game[outsider].riding());
}

TEST(Cars, AFastOneHurtsAnEnemyOnce) {
  TestWorld game(car_park(parking_spot + Vec2{1500, 0}));
  game.run(first, doing(Verb::ride));
  game.run(first, walking(east), 3 * a_second);
  EXPECT_NEAR(game[outsider].health, 30, 2);
}

TEST(Cars, AKnockedDriverFallsOut) {
  TestWorld game(car_park());
  game.run(first, doing(Verb::ride));
  hurt(game.world, first, 100, {.cause = Cause::zone});
  EXPECT_FALSE(game[first].riding());
  EXPECT_TRUE(game.world.cars[0].riders.empty());
}

TEST(Cars, NoDrivingTakesOneOrItsRidersThroughAWall) {
  Layout layout = car_park();
  layout.walls = {{{5, 25}, {17, 25}}, {{5, 35}, {17, 35}}, {{5, 25}, {5, 35}}, {{17, 25}, {17, 35}}};
  layout.obstacles = {{"rock", {14, 28}}};
  TestWorld game(layout);
  for (const Seat seat : {first, second, third, fourth}) game.run(seat, doing(Verb::ride));
  Random random(1);
  for (int turn = 0; turn < 200; ++turn) {
    game.run(first, walking(random.angle().direction()), random.between(5, 120));
    for (const Seat seat : {first, second, third, fourth})
      ASSERT_TRUE((Box{{600, 2600}, {1700, 3500}}).contains(game[seat].position)) << turn;
  }
}

}  // namespace
}  // namespace parlor::royale
