#include "dungeon/tests/staging.hpp"

namespace parlor::dungeon {
namespace {

std::string burning_in(const World& world) {
  std::string row;
  for (int x = 0; x < world.open.bounds().width(); ++x) row += world.terrain.fire[{x, 0}] > 0 ? 'F' : '.';
  return row;
}

TEST(DungeonTerrain, FireCrossesGrassOilAndADoorACellATurnAndStopsAtWater) {
  World world = modern_stage({R"(@."%+"~")"});
  use_at(world, "Firebolt", {2, 0});
  EXPECT_EQ(burning_in(world), "..FF....");
  repeat(world, wait, 2);
  EXPECT_EQ(burning_in(world), "...FFF..");
  repeat(world, wait, 5);
  EXPECT_EQ(burning_in(world), "........");
  EXPECT_EQ(std::pair(world.terrain[{4, 0}], world.terrain[{7, 0}]), std::pair(Ground::plain, Ground::grass));
}

TEST(DungeonTerrain, WaterPutsOutFireAndFrostTurnsItToIce) {
  World world = modern_stage({"@...%%"});
  use_at(world, "Firebolt", {4, 0});
  use_at(world, "Waterskin", {4, 0});
  EXPECT_EQ(burning_in(world), "......");
  use_at(world, "Snowball", {4, 0});
  EXPECT_EQ((world.terrain[{4, 0}]), Ground::ice);
}

TEST(DungeonTerrain, WaterCarriesLightningToMobsAndToHeroes) {
  World world = modern_stage({"@.~~0.1"}, {"Watchdog", "Watchdog"});
  world.set_ground({4, 0}, Ground::water);
  use_at(world, "Wand of Sparks", {2, 0});
  EXPECT_EQ(std::pair(world.mobs[0].health, world.mobs[1].health), std::pair(3, 10));

  World wet = modern_stage({"~@~~0"}, {"Data Stream"});
  wet.set_ground({1, 0}, Ground::water);
  apply_order(wet, wait);
  EXPECT_EQ(build_snapshot(wet).threat_at({0, 0}), 4);
  apply_order(wet, step(Facing::left));
  EXPECT_EQ(wet.heroes[0].health, 96);
}

TEST(DungeonTerrain, GasDriftsDownwindAndBurnsAllAtOnce) {
  World world = modern_stage({"@............."});
  ASSERT_EQ(world.draught(), Facing::right);
  use_at(world, "Wand of Fumes", {6, 0});
  apply_order(world, wait);
  EXPECT_EQ(std::pair(world.terrain.gas[{4, 0}], world.terrain.gas[{8, 0}]), std::pair(2, 6));
  use_at(world, "Firebolt", {4, 0});
  EXPECT_EQ(burning_in(world), "....FFFFF.....");
  EXPECT_TRUE(world.terrain.gas.cells().empty());
}

TEST(DungeonTerrain, IceSlidesUnlessTheHeroBracesAndNeverIntoAChasm) {
  World world = modern_stage({"@---_"});
  apply_order(world, step(Facing::right));
  EXPECT_EQ(world.heroes[0].cell.x, 3);
  for (const Order& order : {wait, step(Facing::left)}) apply_order(world, order);
  EXPECT_EQ(world.heroes[0].cell.x, 2);
}

TEST(DungeonTerrain, APushSlamsAMobIntoAWallOrSlidesItIntoAChasm) {
  World world = modern_stage({"@0--_#1"}, {"Golem", "Ogre"});
  use_at(world, "Javelin", {1, 0});
  EXPECT_EQ(std::pair(world.mobs.size(), world.progress.kills), std::pair(std::size_t{1}, 1));

  World walled = modern_stage({"@0#"}, {"Golem"});
  use_at(walled, "Javelin", {1, 0});
  EXPECT_EQ(walled.mobs[0].health, 26 - 8 - 2);
}

TEST(DungeonTerrain, AChasmAsksFirstAndThenDropsToTheNextFloor) {
  World world(default_content(), Plan{.seed = 1, .floors = 2, .ruleset = Ruleset::modern});
  const int health = world.heroes[0].health;
  world.set_ground(world.heroes[0].cell + ahead(Facing::up), Ground::chasm);
  apply_order(world, step(Facing::up));
  EXPECT_EQ(std::pair(world.progress.floor, happened(world, EventKind::Brink)), std::pair(1, true));
  apply_order(world, step(Facing::up));
  EXPECT_EQ(world.progress.floor, 2);
  EXPECT_LT(world.heroes[0].health, health);
}

TEST(DungeonTerrain, AHiddenTrapIsShownForATurnBeforeItLands) {
  World world = modern_stage({"@...."});
  world.add_prop({.kind = PropKind::trap, .cell = {1, 0}, .item = item("Spike Trap"), .hidden = true});
  EXPECT_TRUE(build_snapshot(world).props.empty());
  apply_order(world, step(Facing::right));
  EXPECT_EQ(std::pair(build_snapshot(world).threat_at({1, 0}), world.heroes[0].health), std::pair(10, 100));
  world.heroes[0].health = 10;
  apply_order(world, wait);
  EXPECT_EQ(world.killer_name(), "Spike Trap");
}

TEST(DungeonDoors, ALockTakesAKeyAGateALeverAndASecretDoorIsAWallUntilItIsNear) {
  World world = modern_stage({".@L.G...S."});
  world.add_prop({PropKind::key, {0, 0}});
  world.add_prop({.kind = PropKind::lever, .cell = {3, 0}, .target = {4, 0}});
  apply_order(world, step(Facing::right));
  EXPECT_TRUE(happened(world, EventKind::Locked));
  apply_order(world, step(Facing::left));
  repeat(world, step(Facing::right), 6);
  EXPECT_EQ(std::pair(world.heroes[0].cell.x, world.progress.keys), std::pair(3, 0));
  apply_order(world, {Verb::Interact});
  apply_order(world, step(Facing::right));
  EXPECT_FALSE(build_snapshot(world).is_known_floor({8, 0}));
  EXPECT_EQ(build_snapshot(world).ground({8, 0}), Ground::plain);
  repeat(world, step(Facing::right), 6);
  EXPECT_EQ(world.heroes[0].cell.x, 9);
}

}  // namespace
}  // namespace parlor::dungeon
