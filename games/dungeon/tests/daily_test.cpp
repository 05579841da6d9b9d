#include <gtest/gtest.h>

#include "dungeon/game.hpp"

namespace parlor::dungeon {
namespace {

TEST(DailyDungeon, IsTheOnlyChosenSeedThatCounts) {
  const auto game = make_game();
  const auto board_for = [&](const OptionValues& values) {
    return game->leaderboard_for(Options::parse(game->options(), values).value(),
                                 std::chrono::year(2027) / 1 / 2);
  };
  EXPECT_EQ(board_for({{"seed", "20270102"}, {"run", "new"}}), "daily");
  EXPECT_EQ(board_for({}), "random");
  EXPECT_EQ(board_for({{"seed", "20270101"}}), std::nullopt);
  EXPECT_EQ(board_for({{"seed", "20270102"}, {"floors", "1"}}), std::nullopt);
}

}  // namespace
}  // namespace parlor::dungeon
