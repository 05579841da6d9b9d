#include <gtest/gtest.h>

#include <set>

#include "towers/game.hpp"
#include "towers/io/rules_file.hpp"
#include "towers/shared/map_text.hpp"
#include "towers/sim/daily_map.hpp"
#include "towers/sim/world.hpp"

namespace parlor::towers {
namespace {

constexpr Day new_year = std::chrono::year(2027) / 1 / 1;

TEST(DailyMap, IsPlayableAndNewOnEveryDayOfAYear) {
  std::set<std::vector<int>> roads;
  for (Day day = new_year; day < new_year + std::chrono::days(365); ++day) {
    const Map map = daily_map(day);
    ASSERT_TRUE(map.faults().empty() && map.warnings().empty()) << write_map(map);
    EXPECT_EQ(write_map(map), write_map(daily_map(day)));
    EXPECT_EQ(World(default_rules().scenario(Mode::campaign, day), 1).devices.size(), 1U);
    std::vector<int> road;
    for (const TilePos tile : map.routes().at(0).tiles) road.push_back(tile.y * longest_side + tile.x);
    roads.insert(road);
  }
  EXPECT_GT(roads.size(), 350U);
  EXPECT_EQ(daily_map(new_year).title(), "2027-01-01");
}

TEST(DailyMap, CountsForItsLeaderboardOnlyInTheCampaignsMode) {
  const auto game = make_game();
  const auto board_for = [&](const OptionValues& values) {
    return game->leaderboard_for(Options::parse(game->options(), values).value(), new_year);
  };
  EXPECT_EQ(board_for({{"mode", "campaign"}, {"map", "daily"}}), "daily");
  EXPECT_EQ(board_for({{"mode", "endless"}}), "endless");
  EXPECT_EQ(board_for({{"mode", "endless"}, {"map", "daily"}}), std::nullopt);
  EXPECT_EQ(board_for({{"mode", "campaign"}, {"map", "meadow"}}), std::nullopt);
}

}  // namespace
}  // namespace parlor::towers
