// How hard the game is, as the bot and some simple plans find it.

#include <fmt/ranges.h>

#include <ranges>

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

/// Whether the bot wins against enemies with so many percent more health.
bool holds(Scenario scenario, int more_health, const std::string& without = {},
           const Upgrades& upgrades = {}) {
  scenario.terms.strength = scenario.terms.strength * (100 + more_health) / 100;
  World world(std::move(scenario), 1);
  world[ada].upgrades = upgrades;
  LocalServices services;
  TowersMatch match(std::move(world), {{.income = default_rules().campaign_income_plan, .without = without}},
                    {}, services);
  play_out(match);
  return match.world().result == Result::won;
}

/// The least extra health that beats the bot, in percent.
int margin_on(const Scenario& scenario, const std::string& without = {}, int stride = 1) {
  int more_health = 0;
  while (holds(scenario, more_health, without)) more_health += stride;
  return more_health;
}

TEST(LongTowersBalance, EachMapLeavesTheBotLessMarginThanTheOneBefore) {
  int before = std::numeric_limits<int>::max();
  for (const auto& [id, text] : built_in_maps().subspan(1)) {
    const int margin = margin_on(default_rules().scenario(Mode::campaign, id));
    fmt::print("{}: {}%\n", id, margin);
    EXPECT_GT(margin, 0) << id;
    EXPECT_LT(margin, std::exchange(before, margin)) << id;
  }
}

TEST(LongTowersBalance, EveryChallengeCanBeWonAndSoCanHardWithTheUpgrades) {
  const Rulebook& rules = default_rules();
  Upgrades all{};
  for (std::size_t upgrade = 0; upgrade < all.size(); ++upgrade)
    all[upgrade] = rules.upgrades[upgrade].back().amount;
  for (const auto& [id, text] : built_in_maps()) {
    EXPECT_TRUE(holds(rules.scenario(Mode::campaign, id, Difficulty::challenge), 0)) << id;
    EXPECT_TRUE(holds(rules.scenario(Mode::campaign, id, Difficulty::hard), 0, {}, all)) << id;
  }
}

/// Somewhere, the bot that may take only this branch has a greater margin than with only its sibling.
TEST(LongTowersBalance, EveryBranchIsTheBestChoiceSomewhere) {
  const Rulebook& rules = default_rules();
  for (const TowerKind& kind : rules.endless.towers) {
    const std::array branches{kind.levels.at(3).branch, kind.levels.at(4).branch};
    std::array<std::pair<int, std::string>, 2> best;
    for (const auto& [id, text] : built_in_maps().subspan(1)) {
      for (const Difficulty difficulty : {Difficulty::normal, Difficulty::challenge}) {
        const Scenario scenario = rules.scenario(Mode::campaign, id, difficulty);
        const int lead = margin_on(scenario, branches[1], 2) - margin_on(scenario, branches[0], 2);
        const std::string where = fmt::format("{}, {}", id, difficulty_names[index(difficulty)]);
        best = {std::max(best[0], {lead, where}), std::max(best[1], {-lead, where})};
      }
    }
    for (const std::size_t branch : {0, 1}) {
      fmt::print("{}: {} points on {}\n", branches[branch], best[branch].first, best[branch].second);
      EXPECT_GE(best[branch].first, 4) << branches[branch];
    }
  }
}

/// How often each side wins over 200 seeds.
std::map<std::string, int> versus_wins(OptionValues options) {
  options["mode"] = "versus";
  std::map<std::string, int> wins;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    LocalServices services;
    const auto match = start(services, options, seed);
    play_out(*match);
    EXPECT_LE(match->outcome().value().ticks, 5400);
    ++wins[match->outcome().value().winner.value()];
  }
  return wins;
}

/// The bounds are three standard deviations.
TEST(LongTowersBalance, NoSeatInVersusHasAnAdvantage) {
  for (const auto& [players, team_size, spread] :
       {std::tuple(2, 1, 21), {3, 1, 20}, {8, 1, 14}, {4, 2, 21}}) {
    const auto wins =
        versus_wins({{"players", std::to_string(players)}, {"team_size", std::to_string(team_size)}});
    fmt::print("{} players in teams of {}: {}\n", players, team_size,
               fmt::join(wins | std::views::values, ", "));
    EXPECT_EQ(std::ssize(wins), players / team_size);
    for (const auto& [side, count] : wins) EXPECT_NEAR(count, 200.0 * team_size / players, spread) << side;
  }
}

TEST(LongTowersBalance, NeverSendingAndAlwaysSendingLoseToAMixedPlan) {
  for (const char* plan : {"never", "always"}) {
    const int wins = versus_wins({{"bot", plan}})["side 1"];
    fmt::print("{}: {} of 200\n", plan, wins);
    EXPECT_LT(wins, 40) << plan;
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

TEST(LongTowersBalance, IncomeAndAnyOneOtherTowerLosesTheLaterHalf) {
  for (const auto& [id, text] : built_in_maps().last(8)) {
    for (const char* tower : {"archer", "cannon", "mortar", "frost", "ballista", "barracks", "beacon"})
      EXPECT_FALSE(bot_wins({{"mode", "campaign"}, {"map", std::string(id)}, {"bot", tower}}))
          << id << ", " << tower;
  }
}

}  // namespace
}  // namespace parlor::towers
