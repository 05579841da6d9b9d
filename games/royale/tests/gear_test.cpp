// Armour, backpacks, boosts and perks.

#include <tuple>

#include "royale/client/auto_pickup.hpp"
#include "royale/sim/damage.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

void strike(TestWorld& test, float damage) {
  wound(test.world, second, damage, {Cause::weapon, first, weapon("pistol")}, {});
}

TEST(Gear, EachTierOfArmourAbsorbsMoreAndShows) {
  for (const auto& [vest, tier, left] :
       {std::tuple{"light_vest", 1, 83.0F}, {"vest", 2, 86.0F}, {"heavy_vest", 3, 89.0F}}) {
    TestWorld test(duel({200, 0}));
    test.pick_up(second, vest);
    strike(test, 20);
    EXPECT_FLOAT_EQ(test[second].health, left);
    EXPECT_EQ(test.snapshot(first).players.at(0).appearance.vest, tier);
  }
}

TEST(Gear, BetterArmourReplacesWorseWhichKeepsItsWear) {
  TestWorld test(duel({200, 0}));
  test.pick_up(second, "vest");
  strike(test, 20);
  test.pick_up(second, "light_vest");
  EXPECT_EQ(test[second].inventory[item("light_vest")], 0);
  test.pick_up(second, "heavy_vest");
  EXPECT_EQ(test[second].inventory.worn(default_rules().vests), item("heavy_vest"));
  EXPECT_EQ(test.on_the_ground("vest"), 40 - 6);
}

TEST(Gear, ArmourBreaksInModernAndNeverInClassic) {
  for (const Rules* rules : {&default_rules(), &classic_rules()}) {
    TestWorld test(duel({200, 0}), *rules);
    test.pick_up(second, "vest");
    for (int blow = 0; blow < 3; ++blow) {
      test[second].health = 100;
      strike(test, 50);
    }
    EXPECT_EQ(test[second].inventory[item("vest")], rules->armour_wears ? 0 : 1);
    EXPECT_EQ(std::ranges::count(test.world.effects, EffectKind::armour_break, &Effect::kind),
              rules->armour_wears ? 1 : 0);
  }
}

TEST(Gear, ABackpackRaisesTheLimitsOfSupplies) {
  TestWorld test(duel({900, 0}));
  const auto fill_up = [&] {
    for (int i = 0; i < 12; ++i) test.pick_up(first, "medkit");
    return test[first].inventory[item("medkit")];
  };
  EXPECT_EQ(fill_up(), 3);
  test.pick_up(first, "backpack");
  EXPECT_EQ(fill_up(), 6);
  test.pick_up(first, "rucksack");
  EXPECT_EQ(fill_up(), 9);
  EXPECT_EQ(test.on_the_ground("backpack"), 1);
}

TEST(Gear, ABoostHealsOverTimeAndQuickensThePace) {
  TestWorld test(duel({0, 2000}));
  test[first].health = 50;
  test.give(first, "soda");
  test.run(first, doing(Verb::use, item("soda")));
  test.wait(90);
  EXPECT_EQ(test[first].health, 50);
  test.run(first, walking(east), a_second);
  EXPECT_EQ(test[first].health, 52);
  EXPECT_NEAR(test[first].position.x - middle.x, 360 * 1.08F, 2);
  test.wait(20 * a_second);
  EXPECT_EQ(test[first].health, 80);
}

TEST(Perks, APlayerHasTwoAtMost) {
  TestWorld test(duel({900, 0}));
  for (const char* perk : {"medic", "medic", "flak", "steady"}) test.pick_up(first, perk);
  EXPECT_EQ(test.on_the_ground("medic"), 1);
  EXPECT_EQ(test.on_the_ground("flak"), 0);
  EXPECT_EQ(test.on_the_ground("steady"), 1);
}

/// A figure of a player with the perk, as a share of the same without it.
float share_with(std::string_view perk, auto measure) {
  Layout layout = duel({200, 0});
  layout.rivers = {{{1000, 0}, {1000, 6000}}};
  TestWorld plain(layout);
  TestWorld gifted(layout);
  gifted.give(first, perk);
  return static_cast<float>(measure(gifted)) / static_cast<float>(measure(plain));
}

TEST(Perks, EachDoesWhatItSays) {
  const auto pace_at = [](float x) {
    return [x](TestWorld& test) {
      test[first].position = {x, 3000};
      test.run(first, walking({0, 1}), a_second);
      return test[first].position.y - 3000;
    };
  };
  EXPECT_NEAR(share_with("sprinter", pace_at(3000)), 1.12, 0.01);
  EXPECT_NEAR(share_with("swimmer", pace_at(1000)), 1 / 0.6, 0.02);
  EXPECT_NEAR(share_with("quick_hands",
                         [](TestWorld& test) {
                           arm(test[first], "rifle");
                           return duration_of(Task::reloading, test[first], default_rules());
                         }),
              0.6, 0.01);
  EXPECT_NEAR(share_with("medic",
                         [](TestWorld& test) {
                           test[first].in_use = item("medkit");
                           return duration_of(Task::healing, test[first], default_rules());
                         }),
              0.5, 0.01);
  EXPECT_NEAR(share_with("steady",
                         [](TestWorld& test) {
                           arm(test[first], "smg");
                           return advance(test[first], firing(), test.world.terrain, default_rules()).spread;
                         }),
              0.55, 0.01);
  EXPECT_NEAR(share_with("flak",
                         [](TestWorld& test) {
                           explode(test.world, middle - Vec2{200, 0}, weapon("frag"), second);
                           return 100 - test[first].health;
                         }),
              0.3, 0.01);
  EXPECT_NEAR(share_with("vampire",
                         [](TestWorld& test) {
                           test[first].health = 30;
                           strike(test, 100);
                           return test[first].health;
                         }),
              2, 0.01);
}

TEST(AutoPickup, TakesWhatCostsNothingAndLeavesWhatWasDropped) {
  TestWorld test(duel({900, 0}));
  arm(test[first], "rifle");
  test[first].inventory[Slot::second_gun] = {weapon("smg"), 1};
  for (const char* id : {"minigun", "shotgun_ammo", "rifle_ammo", "bandage", "vest"})
    add_pile(test.world, middle, item(id), 1);
  AutoPickup pickup;
  const auto stand_by = [&] {
    for (int view = 0; view < 90; ++view) {
      const Snapshot seen = test.snapshot(first);
      test.run(
          first,
          {.action = pickup.next(test[first], seen, test.world.terrain, default_rules()).value_or(Action())});
    }
  };
  stand_by();
  EXPECT_EQ(test.world.piles.size(), 2U);
  EXPECT_EQ(test.on_the_ground("minigun") + test.on_the_ground("shotgun_ammo"), 2);
  pickup.note_drop(test.snapshot(first), default_rules());
  test.run(first, doing(Verb::drop_item, item("bandage")));
  stand_by();
  EXPECT_EQ(test.on_the_ground("bandage"), 1);
}

}  // namespace
}  // namespace parlor::royale
