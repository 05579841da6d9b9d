#include <utility>

#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

/// What one shot to the east takes from somebody standing at `offset`.
float damage(std::string_view gun, Vec2 offset, std::string_view armour = {}) {
  TestWorld game(duel(offset));
  if (gun != "fists") arm(game[first], gun);
  if (!armour.empty()) game[second].inventory[item(armour)] = 1;
  game[second].health = 1000;
  game.shoot(first);
  return 1000 - game[second].health;
}

TEST(Weapons, FistsDo5ToTheBodyAnd15ToTheHead) {
  EXPECT_EQ(damage("fists", {60, 20}), 5);
  EXPECT_EQ(damage("fists", {60, 0}), 15);
}

TEST(Weapons, PistolDoes10And30) {
  EXPECT_EQ(damage("pistol", {300, 20}), 10);
  EXPECT_EQ(damage("pistol", {300, 0}), 30);
}

TEST(Weapons, SniperDoes30And90) {
  EXPECT_EQ(damage("sniper", {1200, 20}), 30);
  EXPECT_EQ(damage("sniper", {1200, 0}), 90);
}

TEST(Weapons, EachOfFivePelletsDoes20Or60) {
  EXPECT_EQ(damage("shotgun", {10, 20}), 5 * 20);
  EXPECT_EQ(damage("shotgun", {35, 0}), 5 * 60);
}

TEST(Weapons, PelletsSpreadAtRandomOver30Degrees) {
  TestWorld game(duel({0, 2000}));
  std::vector<float> angles;
  for (int shot = 0; shot < 30; ++shot) {
    arm(game[first], "shotgun");
    game[first].cooldown = 0;
    game.world.bullets.clear();
    game.run(first, firing());
    for (const Bullet& pellet : game.world.bullets) angles.push_back(pellet.angle.signed_degrees());
  }
  ASSERT_EQ(angles.size(), 150U);
  EXPECT_NEAR(std::ranges::min(angles), -14.5, 0.55);
  EXPECT_NEAR(std::ranges::max(angles), 14.5, 0.55);
  EXPECT_NE(angles[0], angles[5]);
}

TEST(Weapons, TheHeadHasRadius10AndTheBody30) {
  EXPECT_EQ(damage("pistol", {300, 9.875F}), 30);
  EXPECT_EQ(damage("pistol", {300, 10.125F}), 10);
  EXPECT_EQ(damage("pistol", {300, 29.875F}), 10);
  EXPECT_EQ(damage("pistol", {300, 30.125F}), 0);
}

TEST(Weapons, RangesAre500And1500AndFistsReach10PastTheHand) {
  const float hand = default_rules().player.hand_reach;
  for (const auto& [gun, range] : {std::pair{"pistol", 500.0F}, {"sniper", 1500.0F}, {"fists", hand + 10}}) {
    EXPECT_GT(damage(gun, {range + 29, 0}), 0) << gun;
    EXPECT_EQ(damage(gun, {range + 31, 0}), 0) << gun;
  }
  TestWorld game(duel({0, 2000}));
  arm(game[first], "shotgun");
  game.run(first, firing());
  EXPECT_NEAR(distance(game.world.bullets[0].path.at(game.world.bullets[0].range_left), middle), 500, 0.01);
}

TEST(Weapons, HelmetCutsHeadDamageByThirtyPercent) {
  EXPECT_EQ(damage("sniper", {300, 0}, "helmet"), 63);
  EXPECT_EQ(damage("sniper", {300, 20}, "helmet"), 30);
}

TEST(Weapons, VestCutsBodyDamageByThirtyPercent) {
  EXPECT_EQ(damage("sniper", {300, 20}, "vest"), 21);
  EXPECT_EQ(damage("sniper", {300, 0}, "vest"), 90);
}

TEST(Weapons, MagazinesHold20And5And10) {
  for (const auto& [gun, magazine] : {std::pair{"pistol", 20}, {"shotgun", 5}, {"sniper", 10}}) {
    TestWorld game(duel({0, 2000}));
    const Weapon& rules = default_rules()[weapon(gun)];
    game[first].inventory = {.slots = {Gun{weapon(gun), 1}}, .held = Slot::first_gun};
    game[first].inventory[rules.ammo] = 30;
    game.run(first, doing(Verb::reload));
    game.run(first, firing(), rules.reload_time - 1);
    EXPECT_EQ(game[first].inventory[Slot::first_gun].loaded, 1)
        << "reloading takes time, and holds the trigger";
    game.wait(1);
    EXPECT_EQ(game[first].inventory[Slot::first_gun].loaded, magazine);
    EXPECT_EQ(game[first].inventory[rules.ammo], 31 - magazine);
  }
}

TEST(Weapons, AHeldTriggerFiresAtTheGunsRateUntilItIsEmpty) {
  TestWorld game(duel({0, 2000}));
  arm(game[first], "pistol");
  game.run(first, firing(), 2 * a_second);
  EXPECT_EQ(game[first].inventory[Slot::first_gun].loaded, 20 - 8);
  game.run(first, firing(), 10 * a_second);
  EXPECT_EQ(game.world.last_key, 20U);
}

TEST(Weapons, SwitchingDoesNotShortenTheWaitAfterAShot) {
  TestWorld game(duel({0, 2000}));
  arm(game[first], "sniper");
  game.run(first, firing());
  game.run(first, doing(Verb::hold, Slot::melee));
  game.run(first, doing(Verb::hold, Slot::first_gun));
  game.run(first, firing(), a_second);
  EXPECT_EQ(game[first].inventory[Slot::first_gun].loaded, 9);
}

TEST(Weapons, FistsNeedNoAmmunition) {
  TestWorld game(duel({60, 20}));
  game.run(first, firing(), 7 * a_second);
  EXPECT_EQ(game[second].life, Life::dead);
}

TEST(Weapons, BulletsFly1800ASecond) {
  TestWorld game(duel({0, 2000}));
  arm(game[first], "sniper");
  game.run(first, firing(), a_second / 2);
  EXPECT_EQ(game.world.bullets.at(0).path.origin, (middle + Vec2{900, 0}));
}

TEST(Weapons, ABulletNeverSkipsASliverOfABodyOrTheCornerOfAWall) {
  for (int step = 0; step < 30; ++step) {
    const auto shift = static_cast<float>(step);
    EXPECT_EQ(damage("pistol", {300 + shift, 29.875F}), 10) << step;
    // The line of fire cuts 3 px off the corner at (3300, 3300).
    TestWorld game(
        {.teams = {{{3000 + shift, 3602 - shift}}, {{3450, 3152}}}, .walls = {{{33, 33}, {33, 33}}}});
    arm(game[first], "sniper");
    game.shoot(first, {1, -1});
    EXPECT_EQ(game[second].health, 100) << step;
  }
}

TEST(Weapons, NothingPassesThroughAWallThatTheBarrelPokesThrough) {
  Rules long_arms = default_rules();
  long_arms.player.hand_reach = 200;
  for (const std::string_view gun : {"fists", "pistol", "shotgun", "sniper"}) {
    TestWorld game({.teams = {{{3070, 3000}}, {{3230, 3000}}}, .walls = {{{31, 20}, {31, 40}}}}, long_arms);
    if (gun != "fists") arm(game[first], gun);
    game.run(first, firing(), 10 * a_second);
    EXPECT_EQ(game[second].health, 100) << gun;
    EXPECT_TRUE(game.world.map->is_wall({31, 30}));
  }
}

TEST(Weapons, TreesRocksAndCratesShieldUntilDestroyedAndOnlyCratesDropLoot) {
  for (const std::string_view kind : {"tree", "rock", "crate"}) {
    Layout layout = duel({450, 20});
    layout.obstacles = {{kind, {32, 30}}};
    TestWorld game(layout);
    for (int shots = 0; shots < 30 && game.world.terrain.stands(ObstacleId{}); ++shots) {
      arm(game[first], "sniper");
      game.shoot(first);
    }
    EXPECT_FALSE(game.world.terrain.stands(ObstacleId{})) << kind;
    EXPECT_EQ(game[second].health, 100);
    EXPECT_EQ(game.world.piles.size() >= 2, kind == "crate");
    game.shoot(first);
    EXPECT_EQ(game[second].health, 70);
  }
}

TEST(Weapons, TheLastAliveWinsAndCanNoLongerBeHurt) {
  TestWorld game({.teams = {{middle}, {middle + Vec2{300, 0}}}});
  for (const Seat seat : {first, second}) {
    arm(game[seat], "sniper");
    game[seat].health = 1;
  }
  game.run(first, firing());
  game.shoot(second, -east);
  EXPECT_EQ(winner_of(game.world), game.world[first].name);
  EXPECT_EQ(result_of(game.world, first)->kills, 1);
  EXPECT_EQ(result_of(game.world, first)->rank, 1);
  EXPECT_EQ(result_of(game.world, second)->rank, 2);
  EXPECT_TRUE(game.world[first].alive());
}

TEST(Weapons, AMacheteIsPickedUpInPlaceOfFistsAndReachesFurther) {
  TestWorld game(duel({112, 20}));
  game.shoot(first);
  EXPECT_EQ(game[second].health, 100);
  add_pile(game.world, middle, item("machete"), 1);
  game.run(first, doing(Verb::interact));
  game.wait(a_second);
  game.shoot(first);
  EXPECT_EQ(game[second].health, 75);
}

}  // namespace
}  // namespace parlor::royale
