// Aiming, dodging, combos, terrain and goals.

#include <gmock/gmock.h>

#include "calabash/sim/damage.hpp"
#include "calabash/sim/snapshot_builder.hpp"
#include "calabash/tests/staging.hpp"

namespace parlor::calabash {
namespace {

class CalabashArena : public testing::Test, protected Ring {
 protected:
  CalabashArena() {
    put(cyan, {6, 1});
    put(snake, {11, 1});
  }
};

TEST_F(CalabashArena, AnAimedSkillLandsWhereItIsAimedWithinItsRange) {
  once(snake, {.casts = Slot::first, .aim = Vec2{11.5F, 5}});
  EXPECT_EQ(world.blows.at(0).zone.to, (Vec2{11.5F, 5}));
  run(400);
  EXPECT_EQ(lost(cyan), 0);
  once(snake, {.casts = Slot::first, .aim = Vec2{11.5F, 90}});
  EXPECT_EQ(world.blows.at(0).zone.to, (Vec2{11.5F, 1.5F + rules.skill(snake, Slot::first).range}));
}

TEST_F(CalabashArena, ADodgeRollsThroughAShotAndThenCoolsDown) {
  shoot(snake, cyan);
  run(10);
  once(cyan, {.dodges = east});
  run(20);
  once(cyan, {.dodges = east});
  EXPECT_EQ(world[cyan].cell(), (TilePos{8, 1}));
  EXPECT_EQ(lost(cyan), 0);
  EXPECT_EQ(count(EventKind::dodged), 1);
}

TEST_F(CalabashArena, AFloodAndThenAFreezeCombine) {
  put(toad, {10, 1});
  cast(toad);
  run(20);
  ASSERT_TRUE(world[cyan].has(Status::soaked));
  cast(snake);
  run(20);
  EXPECT_EQ(rules.combos.at(std::ranges::find(events, EventKind::combo, &Event::kind)->amount).id,
            "deep_freeze");
  EXPECT_FALSE(world[cyan].has(Status::soaked));
  EXPECT_GT(world[cyan][Status::frozen].until - world.tick, rules.skill(snake, Slot::first).effects[0].time);
}

TEST_F(CalabashArena, CoverStopsShotsAndStepsAndACrateTakesTwoShots) {
  world.terrain[{7, 1}] = Tile::cover;
  order(snake) = {.target = cyan, .shoots = true};
  order(cyan).heading = east;
  run(200);
  EXPECT_EQ(std::pair(lost(cyan), world[cyan].cell()), std::pair(0, TilePos{6, 1}));
  order(cyan) = {};
  world.terrain[{7, 1}] = Tile::crate;
  run(200);
  EXPECT_EQ(count(EventKind::broke), 2);
  EXPECT_GT(lost(cyan), 0);
}

TEST_F(CalabashArena, BrushHidesUntilItsUnitShootsIsApproachedOrIsStruck) {
  world.terrain[{6, 1}] = Tile::brush;
  const auto is_seen = [&] { return build_snapshot(world, Side::monsters)[cyan].standing(); };
  run(1);
  EXPECT_FALSE(is_seen());
  shoot(cyan, snake);
  EXPECT_TRUE(is_seen());
  run(rules.terrain.revealed);
  EXPECT_FALSE(is_seen());
  put(toad, {8, 1});
  run(1);
  EXPECT_TRUE(is_seen());
  put(toad, {18, 1});
  run(rules.terrain.revealed);
  once(snake, {.casts = Slot::first, .aim = Vec2{6.5F, 1.5F}});
  EXPECT_FALSE(is_seen());
  run(20);
  EXPECT_TRUE(is_seen() && lost(cyan) > 0);
}

TEST_F(CalabashArena, LavaBurnsAndWaterSoaksSlowsAndPutsOut) {
  world.terrain[{6, 1}] = Tile::lava;
  world.terrain[{7, 1}] = Tile::water;
  run(3 * ticks_per_second);
  EXPECT_EQ(lost(cyan), 3 * rules.terrain.lava);
  once(cyan, {.heading = east});
  EXPECT_GT(world[cyan].stride.ends - world[cyan].stride.begins, rules[cyan].step);
  run(15);
  EXPECT_TRUE(world[cyan].has(Status::soaked) && !world[cyan].has(Status::burning));
}

TEST_F(CalabashArena, APeachHealsItsEaterStrengthensTheSquadAndGrowsAgain) {
  world.terrain[{6, 1}] = Tile::peach;
  world[cyan].health = 1;
  once(cyan, {.heading = west});
  EXPECT_EQ(world[cyan].health, 1 + rules.terrain.peach_heal);
  EXPECT_TRUE(world[red].has(Status::strong) && !world[snake].has(Status::strong));
  run(rules.terrain.peach_regrows - 1);
  EXPECT_EQ((world.terrain[{6, 1}]), Tile::bare_tree);
  run(1);
  EXPECT_EQ((world.terrain[{6, 1}]), Tile::peach);
}

TEST_F(CalabashArena, RushingInMakesWeakShotsAndLosesDefence) {
  rules.close_quarters = default_rules().close_quarters;
  put(red, {10, 1});
  put(toad, {11, 2});
  put(bat, {11, 3});
  shoot(red, snake);
  run(5);
  EXPECT_EQ(lost(snake), rules[red].attack / 2 - rules[snake].defence);
  EXPECT_TRUE(world[red].has(Status::exposed) && !world[snake].has(Status::exposed));
}

TEST(CalabashGoals, TheShrineIsHeldByTheMajorityAndTheFallenReturn) {
  Ring ring(team_rules("field", Goal::shrine));
  ring.put(red, {9, 7});
  ring.put(toad, {10, 7});
  ring.run(30);
  EXPECT_FALSE(ring.world.objective.holder);
  drain(ring.world, toad, 5000, red);
  ring.run(ring.rules.goal().returns[index(Side::monsters)] + 1);
  EXPECT_TRUE(ring.world[toad].standing() && ring.lost(toad) == 0 && ring.world[toad].cell().x > 16);
  ring.run(ring.rules.goal().hold - ring.world[Side::calabash].held - 1);
  EXPECT_FALSE(ring.world.winner);
  ring.run(1);
  EXPECT_EQ(ring.world.winner, Side::calabash);
}

TEST(CalabashGoals, GrandpaIsFreedAndThenGoesWithWhoeverHoldsHim) {
  for (const UnitId escort : {red, toad}) {
    Ring ring(team_rules("field", Goal::rescue));
    EXPECT_EQ(ring.rules[grandpa].id, "butterfly");
    ring.put(escort, {10, 6});
    ring.run(ring.rules.goal().hold);
    EXPECT_EQ(ring.world.objective.at, field_middle);
    for (; !ring.world.winner; ring.run(1)) ring.put(escort, tile_at(ring.world.objective.at, 1));
    EXPECT_EQ(ring.world.winner, side_of(escort));
    EXPECT_EQ(ring.world.objective.at, centre_of(on_field({1, 7}, side_of(escort))));
  }
}

TEST(CalabashGoals, EachEndsThoughNobodyDoesAnything) {
  for (const Goal goal : {Goal::rout, Goal::shrine, Goal::rescue}) {
    Ring ring(team_rules("cave", goal));
    ring.run(200 * ticks_per_second);
    EXPECT_TRUE(ring.world.winner) << goal_names[index(goal)];
  }
}

TEST(CalabashGoals, BestOfThreeBeginsEachRoundAfreshUntilASideHasTwo) {
  Ring ring(team_rules("meadow", Goal::rout, 3));
  for (const Side loser : {Side::monsters, Side::calabash, Side::monsters}) {
    EXPECT_FALSE(ring.world.winner);
    EXPECT_EQ(ring.world.terrain, arena_named("meadow").terrain);
    damage_crate(ring.world, {4, 4}, red, true);
    for (const UnitId id : squad_of(loser)) {
      EXPECT_EQ(ring.lost(id), 0);
      drain(ring.world, id, 5000, id);
    }
    ring.run(4 * ticks_per_second);
  }
  EXPECT_EQ(ring.world.winner, Side::calabash);
  EXPECT_EQ(ring.world[Side::monsters].rounds_won, 1);
}

TEST(CalabashArenas, FiveHaveCoverBrushALiquidCratesAndPeachesAndEveryFormationFits) {
  int furnished = 0;
  for (const Arena& arena : heroes().arenas) {
    const auto has = [&](Tile tile) { return std::ranges::count(arena.terrain.tiles, tile) > 0; };
    furnished += has(Tile::cover) && has(Tile::brush) && (has(Tile::water) || has(Tile::lava)) &&
                 has(Tile::crate) && has(Tile::peach);
    Ring ring(team_rules(arena.id));
    for (const NamedFormation& formation : heroes().formations) {
      ring.world.deploy(Side::monsters, formation.cells);
      for (const UnitId id : squad_of(Side::monsters)) {
        const TilePos cell = ring.world[id].cell();
        EXPECT_TRUE(FreeCells(ring.world, id).free(cell) && arena.terrain[cell] != Tile::lava) << arena.id;
      }
    }
  }
  EXPECT_GE(furnished, 5);
}

TEST(CalabashArenas, APackAddsOneInAnyLetterCaseAndABadRowIsNamed) {
  const auto read = [](const std::string& first_row) {
    std::string text =
        "game = 'calabash'\nversion = 1\n[arenas.mine]\nbased_on = 'cave'\nrows = [\n'" + first_row + "',";
    for (int row = 1; row < field.height(); ++row) text += "\n'....................',";
    return read_rules({text + "]", RulesOrigin::visitor});
  };
  EXPECT_EQ((read(" .B........ .........# ").value().arenas.back().terrain[{1, 0}]), Tile::brush);
  EXPECT_THAT(read("..x").error().at(0).text(), testing::HasSubstr("must be 20 of the letters"));
}

}  // namespace
}  // namespace parlor::calabash
