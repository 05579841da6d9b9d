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
  const std::vector<TilePos> posts{{5, 2}, {6, 2},  {8, 5}, {9, 5},  {8, 4}, {9, 4},
                                   {9, 3}, {11, 3}, {8, 3}, {11, 4}, {6, 3}, {12, 3}};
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
    EXPECT_TRUE(plan_wins(6, 90, 90, seed)) << seed;
    EXPECT_FALSE(plan_wins(0, 0, 1, seed)) << seed;
  }
}

TEST(LongTowersBalance, ThePlanOfTheBrowserTestWinsOn1000SeedsThoughItsPurchasesAreLate) {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) EXPECT_TRUE(plan_wins(6, 45, 45, seed)) << seed;
}

/// What the bot keeps of its castle, against enemies with so many percent more health.
int castle_kept(std::string_view map, int more_health) {
  Scenario scenario = default_rules().scenario(Mode::campaign, map);
  scenario.terms.strength = scenario.terms.strength * (100 + more_health) / 100;
  LocalServices services;
  TowersMatch match(World(std::move(scenario), 1),
                    {.income_plan = default_rules().income_plan(Mode::campaign)}, {}, services);
  play_out(match);
  return match.world().castle;
}

/// The least extra health that beats the bot, in percent.
int margin_on(std::string_view map) {
  int more_health = 0;
  while (castle_kept(map, more_health) > 0) ++more_health;
  return more_health;
}

TEST(LongTowersBalance, EachMapLeavesTheBotLessMarginAndNoMoreCastleThanTheOneBefore) {
  const auto maps = built_in_maps().subspan(1);
  for (std::size_t place = 1; place < maps.size(); ++place) {
    const std::string_view before = maps[place - 1].id;
    const std::string_view map = maps[place].id;
    EXPECT_LE(castle_kept(map, 0), castle_kept(before, 0)) << map;
    EXPECT_LT(margin_on(map), margin_on(before)) << map;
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
