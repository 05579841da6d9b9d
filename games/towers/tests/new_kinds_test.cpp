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

TEST(NewMaps, AMistakeInTheTilesHasItsRowAndColumn) {
  EXPECT_THAT(
      read_rules(pack_start() + "maps.x = { based_on = 'mill', tiles = '3 3 13' }").error().at(0).text(),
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
