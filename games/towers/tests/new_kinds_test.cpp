#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/local_services.hpp"
#include "towers/game.hpp"
#include "towers/io/map_file.hpp"
#include "towers/io/rules_file.hpp"
#include "towers/tests/staging.hpp"

namespace parlor::towers {
namespace {

std::string pack_start() { return "game = 'towers'\nversion = 1\n"; }

TEST(NewEnemies, OneTakesTurnsWithItsBaseInWavesThatTheFileLeavesAlone) {
  const Rulebook rules =
      read_rules(pack_start() +
                 "campaign.enemies.imp.based_on = 'goblin'\nendless.waves = ['1 goblin every 1']")
          .value();
  const Scenario meadow = rules.scenario(Mode::campaign, "meadow");
  const auto leader = [](const Scenario& scenario, int wave) {
    return scenario[*scenario.wave(wave).groups[0].kind].id;
  };
  EXPECT_EQ(std::tuple(leader(meadow, 0), leader(meadow, 1), leader(meadow, 2)),
            std::tuple("imp", "goblin", "imp"));
  EXPECT_EQ(leader(rules.endless, 0), "goblin");
}

TEST(NewEnemies, NoneCanSplitWithoutEnd) {
  EXPECT_EQ(
      read_rules(pack_start() + "campaign.enemies.slime.splits_into = 'slime'").error().at(0).text(),
      "line 3, campaign.enemies.slime.splits_into: an enemy that comes of another cannot split or summon");
}

TEST(NewTowers, OneWithLevelsOfItsOwnHasOnlyTheBranchesThatItNames) {
  const auto branches = [](const std::string& keys) {
    const Rulebook rules =
        read_rules(pack_start() + "[campaign.towers.coil]\nbased_on = 'frost'\n" + keys).value();
    std::string ids;
    for (const TowerLevel& level : rules.endless.towers.back().levels) ids += level.branch;
    return ids;
  };
  const std::string levels = "levels = [{ price = 9, damage = 900, reload = 2, range = 99 }]\n";
  EXPECT_EQ(branches(""), "blizzardstorm");
  EXPECT_EQ(branches(levels), "");
  EXPECT_EQ(branches(levels + "branches.storm.damage = 2000"), "storm");
}

TEST(NewKinds, OneWhoseIdTheGameHasSinceTakenStillLoadsAsItsBase) {
  const Rulebook rules = read_rules(pack_start() + "campaign.enemies.troll.based_on = 'ogre'").value();
  const EnemyKind& troll = rules.endless.enemies.at(place_of(rules.endless.enemies, "troll"));
  EXPECT_EQ(std::pair(troll.health, troll.regeneration), std::pair(520, 0));
}

TEST(NewMaps, AMistakeInTheTilesHasItsRowAndColumn) {
  EXPECT_THAT(
      read_rules(pack_start() + "maps.x = { based_on = 'mill', tiles = '3 3 23' }").error().at(0).text(),
      testing::StartsWith("line 3, maps.x.tiles: row 1, column 3:"));
}

TEST(NewMaps, APackWithTilesIsNotTakenForAMapFile) {
  const std::string tiles = "3 3 3 7\n0 0 0 0\n0 0 0 0\n0 0 0 0\n";
  EXPECT_TRUE(read_map_file(tiles));
  EXPECT_THAT(read_map_file(pack_start() + "maps.x.tiles = '''\n" + tiles + "'''").error().at(0).text(),
              testing::StartsWith("it is a pack"));
}

TEST(VisitorsPack, HasAtMostThreeHundredEnemiesAtOnceAndNoHugeMap) {
  const std::string text =
      pack_start() + "[classic]\nwaves = ['500 goblin every 1']\nenemies.goblin.speed = 1";
  const auto game = make_game()->with_rules({text, RulesOrigin::visitor}).value();
  LocalServices services;
  MatchSetup setup{.options = Options::parse(game->options(), {{"bot", "idle"}}).value()};
  const auto match = game->start(setup, services).value();
  for (int step = 0; step < 600; ++step) match->step();
  EXPECT_EQ(world_of(*match).enemies.size(), CrowdLimits::enemies);

  std::string map = "3 3 3 3 3 3 3 7\n";
  for (int row = 0; row < 60; ++row) map += "0 0 0 0 0 0 0 0\n";
  setup.document = std::make_shared<Buffer>(map.begin(), map.end());
  EXPECT_EQ(game->start(setup, services).error().text(), "with a pack, a map has at most 400 tiles");
}

}  // namespace
}  // namespace parlor::towers
