#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

TEST(Zone, ShrinksSmoothlyInAnnouncedPhasesEachInsideTheLastDownToNothing) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    World world = build_world({}, default_rules(), seed);
    Circle before = world.zone.schedule.at(world.tick);
    EXPECT_GE(before.radius + 1, distance(before.centre, {0, 0})) << "it starts round the whole map";
    while (world.tick <= world.zone.schedule.ends) {
      world.tick = world.tick + 1;
      const std::size_t phase = world.zone.phase;
      close_zone(world);
      const ZoneSchedule& schedule = world.zone.schedule;
      if (world.zone.phase != phase) ASSERT_GE(schedule.starts - world.tick, 10 * a_second);
      ASSERT_TRUE(schedule.from.contains(schedule.to));
      const Circle now = schedule.at(world.tick);
      ASSERT_LE(now.radius, before.radius + 0.01F);
      ASSERT_LT(before.radius - now.radius + distance(before.centre, now.centre), 3)
          << "half a player's speed";
      before = now;
    }
    EXPECT_EQ(world.zone.phase + 1, default_rules().zone.size());
    EXPECT_EQ(before.radius, 0);
  }
}

TEST(Zone, DrainsHealthEverySecondOutsideAndNeverInside) {
  TestWorld game(duel({1000, 0}));
  game.world.zone.schedule.from = {middle, 500};
  game.wait(a_second - 1);
  EXPECT_EQ(game[second].health, 100);
  game.wait(2 * a_second + 1);
  EXPECT_EQ(game[second].health, 100 - 3 * default_rules().zone[0].damage);
  EXPECT_EQ(game[first].health, 100);
}

TEST(Zone, LeavesTheHealthiestToWinWhenItWouldTakeEverybodyAtOnce) {
  TestWorld game(duel({1000, 0}));
  game.world.zone.schedule.from = {middle, 0};
  game[first].health = 0.5F;
  game[second].health = 0.9F;
  game[third].health = 0.7F;
  game.wait(a_second);
  EXPECT_EQ(winner_of(game.world), game.world[second].name);
}

}  // namespace
}  // namespace parlor::royale
