// How hard the game is, as the bot and some simple plans find it.

#include "towers/shared/map_text.hpp"
#include "towers/tests/staging.hpp"

namespace parlor::towers {
namespace {

bool bot_wins(const OptionValues& options, std::uint64_t seed = 1) {
  LocalServices services;
  const auto match = start(services, options, seed);
  play_out(*match);
  return match->outcome().value().winner.has_value();
}

TEST(TowersBot, WinsClassicAndTheFirstMapWhichBuildingNothingLoses) {
  EXPECT_TRUE(bot_wins({}));
  EXPECT_TRUE(bot_wins({{"mode", "campaign"}, {"map", "meadow"}}));
  EXPECT_FALSE(bot_wins({{"mode", "campaign"}, {"map", "meadow"}, {"bot", "idle"}}));
}

/// Classic, as a newcomer plays it: so many mines and then archers, bought only on each visit to the shop.
/// browser/classic.spec.ts plays the same plan.
bool plan_wins(int mines, int first_visit, int steps_between_visits, std::uint64_t seed) {
  const std::vector<TilePos> posts{{9, 5}, {8, 5}, {9, 3}, {11, 3}, {8, 4},  {9, 4}, {5, 2}, {6, 2}, {8, 3},
                                   {8, 2}, {6, 3}, {5, 3}, {3, 4},  {11, 4}, {6, 4}, {5, 4}, {6, 5}, {3, 3}};
  Field field(Mode::classic, seed);
  field.run(first_visit);
  for (int mine = 0; mine < mines; ++mine)
    EXPECT_EQ(field.build("mine", {mine % 4, 1 + mine / 4}), Verdict::allowed);
  for (auto post = posts.begin(); field.result == Result::open;) {
    if ((field.tick - first_visit) % steps_between_visits == 0) {
      while (post != posts.end() && field.build("archer", *post) == Verdict::allowed) ++post;
    }
    field.run(1);
  }
  return field.result == Result::won;
}

TEST(TowersBalance, ClassicIsWonByIncomeFirstEvenAtLeisureAndLostWithoutIt) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    EXPECT_TRUE(plan_wins(6, 0, 1, seed)) << seed;
    EXPECT_TRUE(plan_wins(6, 90, 180, seed)) << seed;
    EXPECT_FALSE(plan_wins(0, 0, 1, seed)) << seed;
  }
}

TEST(LongTowersBalance, EachMapLeavesTheBotLessOfItsCastleThanTheOneBefore) {
  int before = 101;
  for (const auto& [id, text] : built_in_maps().subspan(1)) {
    LocalServices services;
    const auto match = start(services, {{"mode", "campaign"}, {"map", std::string(id)}});
    play_out(*match);
    EXPECT_LT(world_of(*match).castle, before) << id;
    before = world_of(*match).castle;
  }
}

TEST(LongTowersBalance, TheBotWinsClassicOn90Of100SeedsAndBuildingNothingOnNone) {
  int wins = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    wins += static_cast<int>(bot_wins({}, seed));
    EXPECT_FALSE(bot_wins({{"bot", "idle"}}, seed));
  }
  EXPECT_GE(wins, 90);
}

TEST(LongTowersBalance, TheBotWinsEveryMapAndBuildingNothingLosesThemAll) {
  for (const auto& [id, text] : built_in_maps()) {
    EXPECT_TRUE(bot_wins({{"mode", "campaign"}, {"map", std::string(id)}})) << id;
    EXPECT_FALSE(bot_wins({{"mode", "campaign"}, {"map", std::string(id)}, {"bot", "idle"}})) << id;
  }
}

TEST(LongTowersBalance, IncomeAndAnyOneOtherTowerLosesTheLastThreeMaps) {
  for (const auto& [id, text] : built_in_maps().last(3)) {
    for (const char* tower : {"archer", "cannon", "mortar", "frost", "ballista"})
      EXPECT_FALSE(bot_wins({{"mode", "campaign"}, {"map", std::string(id)}, {"bot", tower}}))
          << id << ", " << tower;
  }
}

}  // namespace
}  // namespace parlor::towers
