#include "store/ratings.hpp"

#include <array>

#include "store/statement.hpp"

namespace parlor {

Rating Ratings::find(ProfileId profile, const Ladder& ladder, Day today) {
  auto row = prepare(
      database_, "SELECT rating, deviation, ? - day FROM ratings WHERE profile = ? AND game = ? AND mode = ?",
      days_since_1970(today), profile, ladder.game, ladder.mode);
  if (!row.executeStep()) return {};
  return Rating{row.getColumn(0).getDouble(), row.getColumn(1).getDouble()}.rested(
      row.getColumn(2).getDouble());
}

void Ratings::record_duel(ProfileId winner, ProfileId loser, const Ladder& ladder, Day today) {
  const Rating winners = find(winner, ladder, today);
  const Rating losers = find(loser, ladder, today);
  const auto put = [&](ProfileId profile, Rating before, RatedGame game) {
    const Rating after = rating_after(before, std::array{game});
    execute(database_, "REPLACE INTO ratings SELECT id, ?, ?, ?, ?, ? FROM profiles WHERE id = ?",
            ladder.game, ladder.mode, after.value, after.deviation, days_since_1970(today), profile);
  };
  SQLite::Transaction transaction(database_);
  put(winner, winners, {losers, 1});
  put(loser, losers, {winners, 0});
  transaction.commit();
}

}  // namespace parlor
