#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

TestWorld with_the_zone_about_to_close(const Rules& rules) {
  TestWorld game(duel({0, 100}), rules);
  game.wait(game.world.zone.schedule.starts - game.world.tick + 2);
  return game;
}

TEST(Airdrops, EverybodyIsToldOfOneInTheNextCircleAndItsCrateOpensIntoGoodLoot) {
  TestWorld game = with_the_zone_about_to_close(default_rules());
  const Airdrop drop = game.snapshot(third).airdrops.at(0);
  EXPECT_TRUE(game.world.zone.schedule.to.contains(drop.place));
  EXPECT_EQ(game.on_the_ground("supply_crate"), 0);
  game[first].position = drop.place;
  game.wait(12 * a_second);
  EXPECT_EQ(game.on_the_ground("supply_crate"), 1);
  game.run(first, doing(Verb::interact));
  EXPECT_EQ(game.on_the_ground("supply_crate"), 0);
  for (const char* id : {"long_scope", "medkit", "heavy_helmet", "heavy_vest"})
    EXPECT_EQ(game.on_the_ground(id), default_rules()[item(id)].stack) << id;
}

TEST(Airdrops, ClassicHasNone) {
  EXPECT_TRUE(with_the_zone_about_to_close(classic_rules()).world.airdrops.empty());
}

}  // namespace
}  // namespace parlor::royale
