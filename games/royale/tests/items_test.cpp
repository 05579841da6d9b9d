#include "royale/sim/damage.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

class Items : public testing::Test {
 protected:
  void take(std::string_view id, int count) {
    game.world.piles.clear();
    add_pile(game.world, middle, item(id), count);
    game.run(first, doing(Verb::interact));
  }

  float healed_from(float health, std::string_view medicine) {
    me.health = health;
    me.inventory[item(medicine)] = 1;
    game.run(first, doing(Verb::use, item(medicine)));
    game.wait(default_rules()[item(medicine)].use_time - 1);
    EXPECT_EQ(me.health, health) << "healing takes time";
    game.wait(1);
    EXPECT_EQ(me.inventory[item(medicine)], 0);
    return me.health;
  }

  TestWorld game{duel({0, 2000})};
  Body& me = game[first];
};

TEST_F(Items, MedkitRestores80PercentOfMissingHealth) { EXPECT_FLOAT_EQ(healed_from(50, "medkit"), 90); }
TEST_F(Items, BandageRestores20PercentOfMissingHealth) { EXPECT_FLOAT_EQ(healed_from(25, "bandage"), 40); }

TEST_F(Items, AttackingCancelsHealingAndKeepsTheMedicine) {
  me.health = 50;
  me.inventory[item("medkit")] = 1;
  game.run(first, doing(Verb::use, item("medkit")));
  game.run(first, firing());
  game.wait(6 * a_second);
  EXPECT_EQ(me.health, 50);
  EXPECT_EQ(me.inventory[item("medkit")], 1);
}

TEST_F(Items, MedicineThatIsDroppedMidwayHealsNothing) {
  me.health = 50;
  me.inventory[item("medkit")] = 1;
  game.run(first, doing(Verb::use, item("medkit")));
  game.run(first, doing(Verb::drop_item, item("medkit")));
  game.wait(6 * a_second);
  EXPECT_EQ(me.health, 50);
  EXPECT_EQ(game.on_the_ground("medkit"), 1);
}

TEST_F(Items, TwoGunsAreCarriedAndAThirdReplacesTheOneInHand) {
  take("pistol", 7);
  take("shotgun", 5);
  EXPECT_EQ(me.inventory.weapon(), weapon("pistol"));
  take("sniper", 10);
  EXPECT_EQ(me.inventory[Slot::first_gun], (Gun{weapon("sniper"), 10}));
  EXPECT_EQ(me.inventory[Slot::second_gun], (Gun{weapon("shotgun"), 5}));
  EXPECT_EQ(game.on_the_ground("pistol"), 7);
}

TEST_F(Items, TheWheelSkipsAnEmptySlot) {
  take("pistol", 20);
  game.run(first, doing(Verb::cycle, 1));
  EXPECT_EQ(me.inventory.held, Slot::melee);
  game.run(first, doing(Verb::cycle, 0));
  EXPECT_EQ(me.inventory.held, Slot::first_gun);
  game.run(first, doing(Verb::hold, Slot::second_gun));
  EXPECT_EQ(me.inventory.held, Slot::first_gun);
}

TEST_F(Items, WhatDoesNotFitStaysOnTheGround) {
  me.inventory[item("bandage")] = 11;
  take("bandage", 3);
  EXPECT_EQ(me.inventory[item("bandage")], 12);
  EXPECT_EQ(game.on_the_ground("bandage"), 2);
}

TEST_F(Items, TheDeadDropAllThatTheyCarried) {
  take("sniper", 4);
  take("pistol_ammo", 133);
  take("helmet", 1);
  hurt(game.world, first, 100, {.cause = Cause::zone});
  EXPECT_EQ(me.inventory, Inventory{});
  EXPECT_EQ(game.on_the_ground("sniper"), 4);
  EXPECT_EQ(game.on_the_ground("pistol_ammo"), 133);
  EXPECT_EQ(game.on_the_ground("helmet"), 1);
}

TEST(Loot, IsNeitherPickedUpNorDroppedThroughAWall) {
  Rules long_arms = default_rules();
  long_arms.player.pickup_reach = 300;
  TestWorld game({.teams = {{{3070, 3000}}, {{500, 500}}}, .walls = {{{31, 20}, {31, 40}}}}, long_arms);
  add_pile(game.world, {3230, 3000}, item("vest"), 1);
  game.run(first, doing(Verb::interact));
  EXPECT_EQ(game[first].inventory[item("vest")], 0);

  game.world.piles.clear();
  game[first].inventory[item("medkit")] = 50;
  game.run(first, doing(Verb::drop_item, item("medkit")), 50);
  ASSERT_EQ(game.world.piles.size(), 50U);
  for (const Pile& pile : game.world.piles) EXPECT_LT(pile.position.x, 3100);
}

}  // namespace
}  // namespace parlor::royale
