#include "store/leaderboards.hpp"

#include <fmt/format.h>

#include "core/id.hpp"

namespace parlor {

namespace {

constexpr std::array periods{Period::day, Period::week, Period::all};

/// Adds the rows of a SELECT to those that there are.
constexpr const char* combine_leaders = R"(
  INSERT INTO leaders AS old (profile, game, board, period, first_day, adds_up, points, kills, replay, replay_merit, shown) {0}
  ON CONFLICT (profile, game, board, period, first_day) DO UPDATE SET
    points = CASE WHEN old.adds_up = 1 THEN old.points + excluded.points WHEN {1} THEN excluded.points ELSE old.points END,
    kills = CASE WHEN old.adds_up = 1 THEN old.kills + excluded.kills WHEN {1} THEN excluded.kills ELSE old.kills END,
    scored_at = CASE WHEN old.adds_up = 1 OR {1} THEN excluded.scored_at ELSE old.scored_at END,
    replay = CASE WHEN {1} THEN excluded.replay ELSE old.replay END,
    replay_merit = CASE WHEN {1} THEN excluded.replay_merit ELSE old.replay_merit END,
    shown = old.shown | excluded.shown)";
constexpr const char* is_better_match =
    "(old.replay IS NULL OR (excluded.replay IS NOT NULL AND excluded.replay_merit > old.replay_merit))";

constexpr const char* is_banned =
    "EXISTS (SELECT 1 FROM sanctions WHERE sanctions.profile = leaders.profile AND is_ban = 1 AND ends_at > "
    "unixepoch())";

std::string leaders_in_order() {
  return fmt::format(R"(
    FROM leaders WHERE game = ?1 AND board = ?2 AND period = ?3 AND first_day = ?4 AND replay IS NOT NULL AND NOT {}
    ORDER BY points DESC, kills DESC, scored_at, rowid LIMIT ?5)",
                     is_banned);
}

std::string period_name(Period period) { return std::string(period_names[index(period)]); }

std::int64_t first_day_of(Period period, Day day) {
  if (period == Period::week) day -= std::chrono::weekday(day) - std::chrono::Monday;
  return period == Period::all ? 0 : days_since_1970(day);
}

/// Decides which of a person's matches their entry leads to.
std::int64_t merit_of(const BoardResult& result) {
  constexpr std::int64_t more_than_any_kills = 1'000'000;
  return result.score.value_or(result.kills + (result.won ? more_than_any_kills : 0));
}

}  // namespace

void Leaderboards::add(const BoardKey& key, std::span<const BoardResult> results, Day day) {
  const std::string insert = fmt::format(combine_leaders,
                                         "SELECT owner, ?, ?, ?, ?, ?, ?, ?, id, ?, 0 FROM documents WHERE "
                                         "id = ? AND owner = ? AND recording = 0",
                                         is_better_match);
  Transaction transaction(database_);
  // Two nodes would deadlock on each other's rows.
  if (database_.is_shared())
    database_.modify("SELECT pg_advisory_xact_lock(hashtext(?), hashtext(?))", key.game, key.board);
  for (const Period period : periods) {
    const std::int64_t first_day = first_day_of(period, day);
    for (const BoardResult& result : results) {
      database_.execute(insert, key.game, key.board, period_name(period), first_day, !result.score,
                        result.score.value_or(result.won ? 1 : 0), result.kills, merit_of(result),
                        result.replay, result.profile);
    }
    // A banned player's entry comes back, and needs its replay then.
    database_.execute(
        fmt::format("UPDATE leaders SET shown = 0 WHERE shown = 1 AND game = ? AND board = ? AND period = ? "
                    "AND first_day = ? AND NOT {}",
                    is_banned),
        key.game, key.board, period_name(period), first_day);
    database_.execute(
        fmt::format("UPDATE leaders SET shown = 1 WHERE rowid IN (SELECT rowid {})", leaders_in_order()),
        key.game, key.board, period_name(period), first_day, length);
  }
  transaction.commit();
}

std::vector<BoardEntry> Leaderboards::top(const BoardKey& key, Period period, Day today) {
  std::vector<BoardEntry> entries;
  const Rows rows =
      database_.select(fmt::format("SELECT profile, adds_up, points, kills, replay {}", leaders_in_order()),
                       key.game, key.board, period_name(period), first_day_of(period, today), length);
  for (const Row& row : rows) {
    if (auto profile = find_profile(database_, ProfileId{row.number(0)}))
      entries.push_back({std::move(*profile), !row.flag(1), row.number(2), row.number(3), row.text(4)});
  }
  return entries;
}

void Leaderboards::remove_expired(Day today) {
  for (const Period period : periods) {
    database_.execute("DELETE FROM leaders WHERE period = ? AND first_day < ?", period_name(period),
                      first_day_of(period, today));
  }
}

void Leaderboards::merge(ProfileId from, ProfileId into) {
  database_.execute(
      fmt::format(
          combine_leaders,
          "SELECT ?2, game, board, period, first_day, adds_up, points, kills, replay, replay_merit, shown "
          "FROM leaders WHERE profile = ?1",
          is_better_match),
      from, into);
}

}  // namespace parlor
