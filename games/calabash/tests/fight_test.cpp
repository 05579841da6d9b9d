#include <set>

#include "calabash/tests/staging.hpp"

namespace parlor::calabash {
namespace {

TEST(CalabashShots, InClassicEveryUnitHasAHundredHealthAndAHitTakesTen) {
  Ring ring(classic());
  for (const UnitId id : all_units) EXPECT_EQ(ring.world[id].health, 100);
  ring.put(red, {5, 2});
  ring.put(toad, {9, 2});
  ring.shoot(red, toad);
  ring.cast(red);
  ring.run(30);
  EXPECT_EQ(ring.lost(toad), 10);
  EXPECT_EQ(ring.count(EventKind::cast), 0);
}

TEST(CalabashShots, DamageIsAttackLessDefenceAndAtLeastOne) {
  for (const auto& [defence, damage] : {std::pair{3, 17}, {19, 1}, {20, 1}, {500, 1}}) {
    Rules rules = classic();
    rules.fighters[index(toad)].defence = defence;
    Ring ring(rules);
    ring.put(red, {5, 2});
    ring.put(toad, {9, 2});
    ring.shoot(red, toad);
    ring.run(30);
    EXPECT_EQ(ring.lost(toad), damage);
  }
}

TEST(CalabashShots, FiftyLandingInOneTickTakeExactlyTheirSum) {
  Rules rules = classic();
  rules.fighters[index(toad)].health = 5000;
  Ring ring(rules);
  int sum = 0;
  for (int i = 0; i < 50; ++i) {
    const Angle heading = Angle::degrees(7.2F * static_cast<float>(i));
    ring.world.shots.push_back({.owner = squad_of(Side::calabash)[i % squad_size],
                                .origin = centre_of({10, 7}) - heading.direction() * 0.6F,
                                .heading = heading,
                                .spent = 30,
                                .attack = 11 + i});
    sum += 11 + i - rules[toad].defence;
  }
  ring.put(toad, {10, 7});
  ring.run(1);
  EXPECT_EQ(ring.lost(toad), sum);
  EXPECT_EQ(ring.count(EventKind::hit), 50);
  EXPECT_TRUE(ring.world.shots.empty());
}

TEST(CalabashShots, PassThroughFriendsAndStopAtTheFirstFoe) {
  Ring ring(classic());
  ring.put(red, {5, 2});
  ring.put(blue, {6, 2});
  ring.put(rat, {8, 2});
  ring.put(toad, {10, 2});
  ring.shoot(red, toad);
  ring.run(30);
  EXPECT_EQ(std::tuple(ring.lost(blue), ring.lost(rat), ring.lost(toad)), std::tuple(0, 10, 0));
}

TEST(CalabashShots, FlyStraightSoAStepAsideDodgesThem) {
  Ring ring(classic());
  ring.put(red, {5, 2});
  ring.put(toad, {10, 2});
  ring.shoot(red, toad);
  ring.run(5);
  ring.once(toad, {.heading = south});
  ring.run(30);
  EXPECT_EQ(ring.count(EventKind::shot), 1);
  EXPECT_EQ(ring.lost(toad), 0);
}

TEST(CalabashShots, FallShortBeyondTheirRange) {
  Ring ring(classic());
  ring.shoot(grandpa, snake);
  ring.run(90);
  EXPECT_EQ(ring.count(EventKind::shot), 1);
  EXPECT_EQ(ring.lost(snake), 0);
}

TEST(CalabashShots, TheSteeredUnitReloadsFasterButFlickingThroughTheSquadGainsNothing) {
  const auto shots_when = [](auto steered_at) {
    Ring ring(classic());
    for (const UnitId id : squad_of(Side::calabash)) ring.order(id) = {.target = snake, .shoots = true};
    for (Ticks tick = 0; tick < 720; ++tick) {
      if (const std::optional<UnitId> steered = steered_at(ring.world))
        ring.selection(Side::calabash).steered = steered;
      ring.run(1);
    }
    return ring.count(EventKind::shot);
  };
  const auto next_to_reload = [](const World& world) {
    return std::ranges::min(squad_of(Side::calabash), {},
                            [&](UnitId id) { return world[id].readiness.shot_at; });
  };
  EXPECT_EQ(shots_when([](const World&) { return std::nullopt; }), 90);
  EXPECT_EQ(shots_when([](const World&) { return red; }), 105);
  EXPECT_LE(shots_when(next_to_reload), 105 + std::ssize(squad_of(Side::calabash)));
}

TEST(CalabashMovement, ACellHoldsOneUnitAndTheEdgeHoldsAll) {
  Ring ring;
  ring.put(red, {5, 0});
  ring.put(toad, {7, 0});
  ring.put(blue, {3, 0});
  ring.order(red).heading = east;
  ring.order(toad).heading = west;
  ring.order(blue).heading = north + west;
  ring.run(60);
  EXPECT_EQ(ring.world[toad].cell() - ring.world[red].cell(), east);
  EXPECT_EQ(ring.world[blue].cell(), (TilePos{0, 0}));
}

TEST(CalabashMovement, NobodyMovesDuringTheCountdown) {
  Ring ring(default_rules());
  ring.order(red).heading = east;
  ring.run(default_rules().countdown);
  EXPECT_EQ(ring.world[red].cell().x, 0);
  ring.run(1);
  EXPECT_EQ(ring.world[red].cell().x, 1);
}

TEST(CalabashControl, PassesToTheNearestFriendWhenTheSteeredUnitFalls) {
  Ring ring(classic());
  ring.put(red, {8, 2});
  ring.put(cyan, {6, 1});
  ring.put(toad, {10, 2});
  ring.selection(Side::calabash).steered = red;
  ring.selection(Side::monsters).target = red;
  ring.world[red].health = 1;
  ring.shoot(toad, red);
  ring.run(15);
  EXPECT_EQ(ring.selection(Side::calabash).steered, cyan);
  EXPECT_FALSE(ring.selection(Side::monsters).target);
}

TEST(CalabashEnd, ComesWhenAllNineAreDownAndFatigueSeesThatItDoes) {
  Rules rules = classic();
  rules.fatigue_after = 0;
  Ring ring(rules);
  while (!ring.world.winner) ring.run(1);
  const auto standing = [&](UnitId id) { return ring.world[id].standing(); };
  EXPECT_TRUE(std::ranges::none_of(squad_of(other(*ring.world.winner)), standing));
  EXPECT_TRUE(std::ranges::any_of(squad_of(*ring.world.winner), standing)) << "there is never a draw";
}

TEST(CalabashMovement, ThroughAWholeDuelNoTwoUnitsInSightShareACell) {
  CalabashMatch duel(heroes(), evenly, 5);
  while (duel.next_step()) {
    duel.step();
    std::set<std::pair<int, int>> taken;
    for (const Unit& unit : duel.world().units) {
      ASSERT_TRUE(field.contains(unit.cell()));
      ASSERT_TRUE(!unit.in_sight() || taken.emplace(unit.cell().x, unit.cell().y).second);
    }
  }
}

}  // namespace
}  // namespace parlor::calabash
