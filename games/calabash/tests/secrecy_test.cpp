// Each test plays twin duels that differ only in a secret, and compares what the others are sent, byte for
// byte and look for look.

#include "calabash/sim/snapshot_builder.hpp"
#include "calabash/tests/staging.hpp"

namespace parlor::calabash {
namespace {

struct Table {
  explicit Table(std::uint64_t seed = 7, Rules rules = heroes()) : duel(std::move(rules), evenly, seed) {}

  void look() {
    for (Visitor* visitor : {&ada, &bo, &watcher}) visitor->look();
  }
  void play(Ticks ticks) {
    for (; ticks > 0; --ticks) {
      duel.step();
      look();
    }
  }

  CalabashMatch duel;
  Visitor ada{duel, {.name = "Ada", .leads = true}};
  Visitor bo{duel, {.name = "Bo"}};
  Visitor watcher{duel, {.role = Role::watcher}};
};

void expect_only_ada_can_tell(const Table& one, const Table& twin) {
  EXPECT_NE(one.ada.received, twin.ada.received);
  EXPECT_EQ(one.bo.received, twin.bo.received);
  EXPECT_EQ(one.watcher.received, twin.watcher.received);
}

TEST(CalabashSecrecy, AFormationAndTheChoosingOfItLeaveNoTraceUntilTheFight) {
  Table one;
  Table twin;
  for (const NamedFormation& browsed : heroes().formations) {
    one.ada.send(Pick{Side::calabash, browsed.cells, false});
    one.look();
    twin.look();
  }
  one.ada.ready(Side::calabash, "crane_wing");
  twin.ada.ready(Side::calabash, "square");
  for (Table* table : {&one, &twin}) {
    table->look();
    table->bo.ready(Side::monsters);
    table->look();
  }
  expect_only_ada_can_tell(one, twin);

  one.play(1);
  twin.play(1);
  EXPECT_NE(one.bo.look(), twin.bo.look());
}

/// Blue vanishes in the thick of the fight, and walks one way or another.
void haunt(Table& table, Ticks after, Heading way) {
  World& world = table.duel.world();
  table.ada.ready(Side::calabash, "arrowhead");
  table.bo.ready(Side::monsters, "square");
  table.ada.send(Select{blue});
  table.play(after);
  world[blue].conditions = {};
  world[blue].health = 50;
  world[blue].stride = Stride::standing_in(FreeCells(world, blue).free_cell_nearest(centre_of({10, 7})));
  table.bo.send(Select{blue});
  table.ada.send(Cast{Slot::first});
  table.play(1);
  ASSERT_TRUE(world[blue].has(Status::hidden));
  while (world[blue][Status::hidden].until > world.tick && !world.winner) {
    table.ada.send(Step{world.tick % 60 < 30 ? way : Heading{} - way});
    table.bo.send(Step{west});
    table.bo.send(Select{blue});
    table.play(1);
  }
}

TEST(CalabashSecrecy, AnInvisibleUnitLeavesNoTraceWhereverItGoes) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const auto after = static_cast<Ticks>(50 + 45 * seed);
    Table one(seed);
    haunt(one, after, east);
    for (const Heading way : {west, north + east}) {
      Table twin(seed);
      haunt(twin, after, way);
      expect_only_ada_can_tell(one, twin);
    }
    EXPECT_EQ(one.bo.look()[blue], Unit{});
  }
}

TEST(CalabashSecrecy, AnInvisibleUnitBlocksNeitherAStepNorAShotNorASkill) {
  const auto as_the_monsters_see_it = [](TilePos hiding_place) {
    Ring ring;
    ring.put(blue, hiding_place);
    ring.world[blue][Status::hidden].until = 900;
    ring.put(red, {5, 2});
    ring.put(snake, {10, 2});
    ring.put(toad, {9, 2});
    ring.shoot(snake, red);
    ring.cast(snake);
    ring.order(toad).heading = west;
    ring.run(60);
    return std::pair(build_snapshot(ring.world, Side::monsters), ring.events);
  };
  for (const int x : {6, 7, 8}) EXPECT_EQ(as_the_monsters_see_it({x, 2}), as_the_monsters_see_it({0, 14}));
}

/// Cyan waits in a strip of brush at one edge, and walks along it or not, while the squads fight.
void lurk(Table& table, Heading way) {
  World& world = table.duel.world();
  table.ada.ready(Side::calabash, "arrowhead", cyan);
  table.bo.ready(Side::monsters, "square");
  table.play(1);
  world[cyan].stride = Stride::standing_in({1, 0});
  for (Ticks tick = 0; tick < 300; ++tick) {
    if (tick > 5 && tick % 20 == 0) table.ada.send(Step{tick % 40 == 0 ? way : Heading{} - way});
    if (tick == 100) table.ada.send(Dodge{way});
    table.bo.send(Select{cyan});
    table.play(1);
    ASSERT_TRUE(world[cyan].has(Status::concealed)) << tick;
  }
}

TEST(CalabashSecrecy, AUnitInBrushLeavesNoTraceWhereverInItItGoes) {
  for (const Goal goal : {Goal::rout, Goal::shrine, Goal::rescue}) {
    Rules rules = team_rules("field", goal);
    for (int x = 0; x < 6; ++x) rules.scenario.arena.terrain[{x, 0}] = Tile::brush;
    Table one(1, rules);
    Table twin(1, rules);
    lurk(one, east);
    lurk(twin, {});
    expect_only_ada_can_tell(one, twin);
    EXPECT_EQ(one.bo.look()[cyan], Unit{});
  }
}

TEST(CalabashSecrecy, HeroesAreSecretUntilTheFightAndOrdersThroughout) {
  Table one(1, team_rules());
  Table twin(1, team_rules());
  one.ada.ready(Side::calabash, "yoke", green);
  twin.ada.ready(Side::calabash, "yoke", blue);
  for (Table* table : {&one, &twin}) table->look();
  expect_only_ada_can_tell(one, twin);

  one.bo.ready(Side::monsters);
  one.play(1);
  one.ada.send(SquadOrder{SquadOrder::Kind::attack, {3, 3}});
  one.play(1);
  EXPECT_EQ(one.ada.look()[Side::calabash].order.cell, (TilePos{3, 3}));
  for (Visitor* other : {&one.bo, &one.watcher}) {
    EXPECT_EQ(other->look()[Side::calabash].order, SquadOrder{});
    EXPECT_EQ(other->look().pilot_of(green)->name, "Ada");
  }
}

TEST(CalabashSecrecy, AWatcherIsToldOnlyWhatBothSidesKnow) {
  Table table;
  table.ada.ready(Side::calabash);
  table.bo.ready(Side::monsters);
  for (int round = 0; round < 60; ++round) {
    table.play(10);
    const Snapshot& watched = table.watcher.look();
    for (const UnitId id : all_units) {
      Visitor& its_foe = side_of(id) == Side::calabash ? table.bo : table.ada;
      ASSERT_EQ(watched[id], its_foe.look()[id]);
      ASSERT_EQ(watched[id].readiness, Unit::Readiness{});
    }
    for (const Pilot& pilot : watched.pilots) ASSERT_EQ(pilot.selection, Selection{});
  }
}

}  // namespace
}  // namespace parlor::calabash
