// What sets Modern's guns apart.

#include <numeric>
#include <set>

#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

/// The ticks, from 0, at which a gun fires while its trigger is held for the first of some ticks.
std::vector<Ticks> shots_of(std::string_view gun, Ticks held, Ticks ticks) {
  TestWorld test(duel({0, 2000}));
  arm(test[first], gun);
  std::vector<Ticks> shots;
  for (Ticks tick = 0; tick < ticks; ++tick) {
    test.run(first, tick < held ? firing() : Command{});
    if (test.world[first].attacked_at == test.world.tick) shots.push_back(tick);
  }
  return shots;
}

TEST(Guns, ThereAreTwentyFiveOfFourRaritiesOnSixKindsOfAmmunition) {
  const Rules& rules = default_rules();
  std::set<ItemId> ammunition;
  std::set<Rarity> rarities;
  for (const Weapon& one : rules.weapons) {
    if (one.kind != WeaponKind::gun) continue;
    ammunition.insert(one.ammo);
    rarities.insert(rules[one.item].rarity);
  }
  EXPECT_EQ(std::ranges::count(rules.weapons, WeaponKind::gun, &Weapon::kind), 25);
  EXPECT_EQ(ammunition.size(), 6U);
  EXPECT_EQ(rarities.size(), 4U);
  EXPECT_EQ(classic_rules()[item("sniper")].rarity, Rarity::common);
}

TEST(Guns, OnePullFiresAWholeBurst) {
  EXPECT_EQ(shots_of("burst_rifle", 1, a_second), (std::vector{0, 4, 8}));
  EXPECT_EQ(shots_of("burst_rifle", 35, a_second), (std::vector{0, 4, 8, 33, 37, 41}));
}

TEST(Guns, ABurstEndsWithTheMagazineOrWhenTheGunIsPutAway) {
  for (const bool switches : {false, true}) {
    TestWorld test(duel({0, 2000}));
    arm(test[first], "burst_rifle");
    if (!switches) test[first].inventory[Slot::first_gun].loaded = 1;
    test.run(first, firing());
    test.run(first, switches ? doing(Verb::hold, Slot::melee) : Command{}, a_second);
    EXPECT_EQ(std::reduce(test.world.attacks.begin(), test.world.attacks.end()), 1);
  }
}

TEST(Guns, EachShotOfAChargedGunIsChargedAndLettingGoLosesTheCharge) {
  EXPECT_EQ(shots_of("railgun", 47, 3 * a_second), std::vector<Ticks>());
  EXPECT_EQ(shots_of("railgun", 130, 3 * a_second), (std::vector{47, 124}));
}

TEST(Guns, ASpinningGunWaitsOnlyForItsFirstShot) {
  EXPECT_EQ(shots_of("minigun", 51, a_second), (std::vector{41, 44, 47, 50}));
}

TEST(Guns, OneThatIsLoadedRoundByRoundCanFireBeforeItIsFull) {
  TestWorld test(duel({0, 2000}));
  arm(test[first], "pump_shotgun");
  Gun& gun = test[first].inventory[Slot::first_gun];
  gun.loaded = 0;
  test.give(first, "shotgun_ammo");
  test.wait(a_second + 5);
  EXPECT_EQ(gun.loaded, 2);
  test.run(first, firing());
  EXPECT_EQ(gun.loaded, 1);
  test.run(first, doing(Verb::reload));
  test.wait(4 * a_second);
  EXPECT_EQ(gun.loaded, 6);
  EXPECT_EQ(test[first].inventory[item("shotgun_ammo")], 3);
}

TEST(Guns, WorkingABoltSlowsTheShooter) {
  TestWorld test(duel({0, 2000}));
  arm(test[first], "heavy_sniper");
  test.run(first, firing());
  test.run(first, walking(east), a_second);
  EXPECT_NEAR(test[first].position.x - middle.x, 180, 1);
}

TEST(Guns, ARocketBurstsOnWhatItHitsAndHurtsWhoeverIsNear) {
  Layout layout = duel({500, 150});
  layout.walls = {{{36, 25}, {36, 35}}};
  TestWorld test(layout);
  arm(test[first], "rocket_launcher");
  test.shoot(first);
  EXPECT_NEAR(test[second].health, 100 - 105 * (1 - (179 - 30) / 300.0F), 1);
  EXPECT_EQ(test[first].health, 100);
}

TEST(Guns, ShotsFlyAtTheirGunsSpeed) {
  const auto ticks_to_hit = [](std::string_view gun) {
    TestWorld test(duel({830, 0}));
    arm(test[first], gun);
    while (test.world[first].attacked_at == long_ago) test.run(first, firing());
    Ticks ticks = 1;
    for (; test[second].health == 100 && ticks < a_second; ++ticks) test.wait(1);
    return ticks;
  };
  EXPECT_EQ(ticks_to_hit("sniper"), 27);
  EXPECT_EQ(ticks_to_hit("crossbow"), 36);
  EXPECT_EQ(ticks_to_hit("railgun"), 7);
}

TEST(Guns, ACrossbowOrASilencerIsNotHeard) {
  const auto is_heard = [](std::string_view gun, bool silencer) {
    TestWorld test(duel({0, 1500}));
    arm(test[first], gun);
    if (silencer) test.give(first, "silencer");
    test.run(first, firing());
    return test.snapshot(second).heard != 0;
  };
  EXPECT_TRUE(is_heard("rifle", false));
  EXPECT_FALSE(is_heard("rifle", true));
  EXPECT_FALSE(is_heard("crossbow", false));
}

}  // namespace
}  // namespace parlor::royale
