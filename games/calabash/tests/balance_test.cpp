// Seasons of bots' matches. They print the figures of docs/calabash.md.

#include <fmt/format.h>

#include "calabash/tests/staging.hpp"

namespace parlor::calabash {
namespace {

using Style = ModelPlayer::Style;

struct Season {
  /// Plays the next seeds.
  void play(const Rules& rules, int matches, Strengths strengths = evenly, std::optional<Style> model = {}) {
    for (; matches > 0; --matches) {
      CalabashMatch match(rules, strengths, seed++);
      if (model) match.add_model_player(*model);
      run_to_the_end(match);
      wins += match.world().winner == Side::calabash ? 1 : 0;
      seconds.push_back(match.world().tick / ticks_per_second);
    }
  }

  /// Of the Calabash side, in percent.
  double report(std::string_view title) {
    std::ranges::sort(seconds);
    const double rate = 100.0 * wins / static_cast<double>(seconds.size());
    fmt::print("{}: {:.1f}% of {}, in {} s at the median and {} at most\n", title, rate, seconds.size(),
               seconds[seconds.size() / 2], seconds.back());
    EXPECT_LE(seconds.back(), 200) << title;
    return rate;
  }

  std::uint64_t seed = 1;
  int wins = 0;
  std::vector<int> seconds;
};

Rules usual_rules(const Arena& arena, Goal goal) { return default_rules().with({Mode::heroes, arena, goal}); }

double win_rate(std::string_view title, const Rules& rules, int matches, Strengths strengths,
                std::optional<Style> model = {}) {
  Season season;
  season.play(rules, matches, strengths, model);
  return season.report(title);
}

TEST(LongCalabashBalance, EachSideWinsAboutHalfForEveryGoalAndInEveryArena) {
  constexpr int each = 150;
  std::array<Season, goal_names.size()> by_goal;
  for (const Arena& arena : default_rules().arenas) {
    Season here;
    for (std::size_t goal = 0; goal < by_goal.size(); ++goal) {
      Season& season = by_goal[goal];
      const int before = season.wins;
      season.play(usual_rules(arena, static_cast<Goal>(goal)), each);
      here.wins += season.wins - before;
      here.seconds.insert(here.seconds.end(), season.seconds.end() - each, season.seconds.end());
      fmt::print("  {} {}: {:.0f}%\n", arena.id, goal_names[goal], 100.0 * (season.wins - before) / each);
    }
    EXPECT_NEAR(here.report(arena.id), 50, 10);
  }
  for (std::size_t goal = 0; goal < by_goal.size(); ++goal)
    EXPECT_NEAR(by_goal[goal].report(goal_names[goal]), 50, 5);
}

TEST(LongCalabashBalance, MashingLosesAndSkillWins) {
  const Rules rules = usual_rules(default_rules().arenas.front(), Goal::rout);
  EXPECT_LT(win_rate("masher", rules, 400, evenly, Style::masher), 10);
  EXPECT_GT(win_rate("expert", rules, 400, evenly, Style::expert), 60);
  EXPECT_GT(win_rate("masher against easy", rules, 200, {Difficulty::easy, Difficulty::easy}, Style::masher),
            30);
}

TEST(LongCalabashBalance, HardBeatsEasyAtLeastFourTimesInFiveOnEitherSide) {
  const Rules rules = usual_rules(default_rules().arenas.front(), Goal::rout);
  EXPECT_GE(win_rate("hard against easy", rules, 100, {Difficulty::hard, Difficulty::easy}), 80);
  EXPECT_LE(win_rate("easy against hard", rules, 100, {Difficulty::easy, Difficulty::hard}), 20);
}

TEST(LongCalabashBalance, TheCampaignCanBeWonAndEndsHarderThanItBegins) {
  std::vector<double> mashed;
  for (int chapter = 1; chapter <= std::ssize(default_rules().chapters); ++chapter) {
    const Rules rules = default_rules().for_chapter(chapter);
    EXPECT_GE(win_rate(fmt::format("chapter {}, expert", chapter), rules, 40, evenly, Style::expert), 60);
    mashed.push_back(win_rate(fmt::format("chapter {}, masher", chapter), rules, 40, evenly, Style::masher));
  }
  EXPECT_GT(mashed.front(), 80);
  EXPECT_LT(mashed.back(), 30);
}

}  // namespace
}  // namespace parlor::calabash
