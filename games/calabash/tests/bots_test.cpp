#include "calabash/sim/snapshot_builder.hpp"
#include "calabash/tests/staging.hpp"

namespace parlor::calabash {
namespace {

/// Only the units that a test puts down are on the field, and only the Calabash side has a bot.
class CalabashBots : public testing::Test, protected Ring {
 protected:
  CalabashBots() {
    for (Unit& unit : world.units) unit.presence = Presence::fallen;
  }

  void field_unit(UnitId id, TilePos cell) {
    world[id].presence = Presence::standing;
    put(id, cell);
  }

  void play(Ticks ticks) {
    for (; ticks > 0; --ticks) {
      squad.give_orders(build_snapshot(world, Side::calabash), bot_skill, bot_skill, orders);
      run(1);
    }
  }

  [[nodiscard]] float gap(UnitId a, UnitId b) const { return distance(world.position(a), world.position(b)); }

  BotSkill bot_skill{.reaction = 6, .dodging = 1, .skill_delay = 20'000, .teamwork = 1};
  Squad squad{heroes(), Side::calabash, 1};
};

TEST_F(CalabashBots, DodgeTheShotsThatTheyNotice) {
  field_unit(cyan, {6, 7});
  field_unit(snake, {12, 7});
  order(snake) = {.target = cyan, .shoots = true};
  bot_skill.hesitation = 20'000;
  play(900);
  const int when_watchful = lost(cyan);
  bot_skill.dodging = 0;
  play(900);
  EXPECT_LT(3 * when_watchful, lost(cyan) - when_watchful);
}

TEST_F(CalabashBots, KeepTheirTargetNearTheEndOfTheirRange) {
  field_unit(toad, {10, 7});
  field_unit(orange, {9, 7});
  field_unit(red, {0, 0});
  play(120);
  for (const UnitId id : {orange, red}) {
    EXPECT_LE(gap(id, toad), heroes()[id].range);
    EXPECT_GE(gap(id, toad), 0.6F * heroes()[id].range);
  }
}

TEST_F(CalabashBots, FocusOnTheWeakestUnlessThePlayerPicksAnother) {
  for (const UnitId id : {green, cyan, purple}) field_unit(id, {5, 1 + static_cast<int>(id)});
  field_unit(toad, {10, 6});
  field_unit(rat, {10, 9});
  world[rat].health /= 2;
  bot_skill.hesitation = 20'000;
  play(30);
  for (const UnitId id : {green, cyan, purple}) EXPECT_EQ(order(id).target, rat);
  selection(Side::calabash).target = toad;
  world[rat].health = heroes()[rat].health;
  play(30);
  for (const UnitId id : {green, cyan, purple}) EXPECT_EQ(order(id).target, toad);
}

TEST_F(CalabashBots, TurnOnWhoeverIsUponTheHealer) {
  field_unit(grandpa, {3, 3});
  world[grandpa][Status::frozen].until = 900;
  field_unit(cyan, {6, 7});
  field_unit(toad, {9, 7});
  field_unit(rat, {5, 2});
  play(1);
  EXPECT_EQ(order(cyan).target, rat);
}

TEST_F(CalabashBots, AGuardStandsBetweenTheHealerAndTheEnemy) {
  field_unit(grandpa, {3, 3});
  world[grandpa][Status::frozen].until = 900;
  field_unit(yellow, {10, 12});
  field_unit(toad, {11, 3});
  play(200);
  EXPECT_LT(gap(grandpa, yellow) + gap(yellow, toad), gap(grandpa, toad) + 1.5F);
}

TEST_F(CalabashBots, TheHealerWaitsUntilSomebodyIsHurt) {
  field_unit(grandpa, {3, 3});
  field_unit(red, {4, 3});
  bot_skill.skill_delay = 0;
  play(30);
  EXPECT_EQ(count(EventKind::cast), 0);
  world[red].health /= 2;
  play(30);
  EXPECT_EQ(count(EventKind::healed), 1);
}

TEST_F(CalabashBots, GoRoundCoverForALineOfFire) {
  for (int y = 3; y <= 11; ++y) world.terrain[{9, y}] = Tile::cover;
  field_unit(cyan, {7, 7});
  field_unit(toad, {11, 7});
  play(300);
  EXPECT_GT(lost(toad), 0);
}

TEST_F(CalabashBots, GatherHoldAndAttackAsOrdered) {
  field_unit(red, {2, 2});
  field_unit(cyan, {4, 12});
  field_unit(toad, {18, 12});
  selection(Side::calabash).steered = red;
  world[red][Status::frozen].until = 9000;
  const auto obey = [&](SquadOrder::Kind kind, TilePos cell = {}) {
    world[Side::calabash].order = {kind, cell};
    play(200);
  };
  obey(SquadOrder::Kind::hold);
  EXPECT_EQ(world[cyan].cell(), (TilePos{4, 12}));
  obey(SquadOrder::Kind::gather);
  EXPECT_LT(gap(cyan, red), 3.5F);
  obey(SquadOrder::Kind::attack, {16, 2});
  EXPECT_LT(distance(world.position(cyan), centre_of({16, 2})), 3.5F);
}

TEST_F(CalabashBots, SearchTheBrushForAFoeThatHides) {
  world.terrain = arena_named("grove").terrain;
  field_unit(cyan, {1, 7});
  field_unit(toad, {17, 12});
  run(1);
  ASSERT_TRUE(world[toad].has(Status::concealed));
  play(2400);
  EXPECT_GT(lost(toad), 0);
}

}  // namespace
}  // namespace parlor::calabash
