#include "cli/balance.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

namespace parlor {
namespace {

MatchStatistics run_of(bool won, double length, double bow_kills) {
  return {.length = length,
          .wins = {{"hero", won}},
          .groups = {{"weapons", {"shots", "kills", {{"bow", {3, bow_kills}}, {"axe", {1, 1}}}}}},
          .losses = {{length, 0.5}}};
}

// From Newcombe, "Two-sided confidence intervals for the single proportion", 1998, table II.
TEST(Balance, AWinRateHasWilsonsInterval) {
  EXPECT_NEAR(interval_of_rate(81, 263).low, 0.2553, 1e-4);
  EXPECT_NEAR(interval_of_rate(81, 263).high, 0.3662, 1e-4);
  EXPECT_NEAR(interval_of_rate(0, 20).low, 0, 1e-9);
  EXPECT_NEAR(interval_of_rate(0, 20).high, 0.1611, 1e-4);
}

TEST(Balance, RunsAreSummedBeforeSharesAreTaken) {
  const std::vector runs{run_of(true, 10, 6), run_of(false, 30, 0)};
  const nlohmann::json summary = summarize_runs(runs);
  EXPECT_EQ(summary["win_rates"]["hero"]["rate"], 0.5);
  EXPECT_EQ(summary["length"]["median"], 20);
  EXPECT_EQ(summary["kinds"]["weapons"]["shares"]["bow"],
            R"({"uses": 6, "use_share": 0.75, "kills": 6, "kill_share": 0.75})"_json);
  EXPECT_THAT(survival_curve(runs, 30, 3), testing::ElementsAre(1, 0.75, 0.75, 0.5));
}

TEST(Balance, AComparisonIsOfPairsWithOneSeed) {
  const std::vector without{run_of(false, 10, 0), run_of(false, 500, 0)};
  const std::vector with{run_of(true, 12, 0), run_of(false, 502, 0)};
  const nlohmann::json change = compare_runs(without, with);
  EXPECT_EQ(change["length"], R"({"mean": 2, "interval": [2, 2]})"_json);
  EXPECT_EQ(change["win_rates"]["hero"]["mean"], 0.5);
}

}  // namespace
}  // namespace parlor
