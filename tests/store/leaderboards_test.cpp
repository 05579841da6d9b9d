#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/random.hpp"
#include "store/either_store.hpp"

namespace parlor {
namespace {

using namespace std::chrono;

TEST(Glicko, GivesTheFiguresOfItsAuthorsExample) {
  const std::array games{RatedGame{{1400, 30}, 1}, RatedGame{{1550, 100}, 0}, RatedGame{{1700, 300}, 0}};
  const Rating after = rating_after({1500, 200}, games);
  EXPECT_NEAR(after.value, 1464, 0.5);
  EXPECT_NEAR(after.deviation, 151.4, 0.05);
  EXPECT_EQ(after.rested(400).deviation, Rating::unknown_deviation);
}

struct Played {
  BoardResult result;
  Day day;
};

struct ModelBoards {
  std::vector<std::pair<std::int64_t, std::string>> scores;  ///< With their replays, best first.
  std::map<ProfileId, int> wins;
};

ModelBoards model_of(const std::vector<Played>& played, Day since) {
  ModelBoards boards;
  std::map<ProfileId, std::pair<std::int64_t, std::string>> best;
  for (const auto& [one, when] : played) {
    if (when < since) continue;
    best[one.profile] = std::max(best[one.profile], {one.score.value(), one.replay});
    boards.wins[one.profile] += one.won ? 1 : 0;
  }
  for (const auto& [profile, entry] : best) boards.scores.push_back(entry);
  std::ranges::sort(boards.scores, std::greater());
  boards.scores.resize(std::min<std::size_t>(boards.scores.size(), Leaderboards::length));
  return boards;
}

class Boards : public EitherStore {};
PARLOR_ON_BOTH_STORES(Boards);

TEST_P(Boards, AgreeWithAModelAcrossDaysWeeksAndMerges) {
  std::vector<ProfileId> people;
  const BoardKey scores{"game", "scores"};
  const BoardKey wins{"game", "wins"};
  std::vector<Played> played;
  Day day = 2026y / December / 26;
  Random random(3);
  for (int match = 0; match < 120; ++match) {
    while (people.size() < Leaderboards::length + 5) people.push_back(store->profiles().add("Somebody").id);
    if (random.chance(0.08F)) store->leaderboards().remove_expired(day += days(1));
    if (random.chance(0.05F)) {
      store->profiles().merge(people.back(), people.front());
      for (Played& one : played)
        one.result.profile = one.result.profile == people.back() ? people.front() : one.result.profile;
      people.pop_back();
    }
    BoardResult result{people[random.below(people.size())], random.below(1'000'000), random.chance(0.4F)};
    result.replay = store->documents().add({.owner = result.profile, .kind = "replay"}, {}).id;
    played.push_back({result, day});
    store->leaderboards().add(scores, std::array{result}, day);
    result.score.reset();
    store->leaderboards().add(wins, std::array{result}, day);

    const Day monday = day - (weekday(day) - Monday);
    for (const auto& [period, since] :
         {std::pair{Period::day, day}, {Period::week, monday}, {Period::all, Day{}}}) {
      SCOPED_TRACE(fmt::format("match {}, period {}", match, std::to_underlying(period)));
      auto [expected, won] = model_of(played, since);
      std::vector<std::pair<std::int64_t, std::string>> shown;
      for (const BoardEntry& entry : store->leaderboards().top(scores, period, day))
        shown.emplace_back(entry.points, entry.replay);
      ASSERT_EQ(shown, expected);
      for (const BoardEntry& entry : store->leaderboards().top(wins, period, day))
        ASSERT_EQ(entry.points, won[entry.profile.id]);
    }
  }
  EXPECT_GT(day, Day(2026y / December / 28));
}

}  // namespace
}  // namespace parlor
