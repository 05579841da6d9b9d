#include "store/ratings.hpp"

#include <array>

namespace parlor {

Rating Ratings::find(ProfileId profile, const Ladder& ladder, Day today) {
  const Rows found = database_.select(
      "SELECT rating, deviation, ? - day FROM ratings WHERE profile = ? AND game = ? AND mode = ?",
      days_since_1970(today), profile, ladder.game, ladder.mode);
  if (found.empty()) return {};
  return Rating{found[0].real(0), found[0].real(1)}.rested(found[0].small_number(2));
}

void Ratings::record_duel(ProfileId winner, ProfileId loser, const Ladder& ladder, Day today) {
  const Rating winners = find(winner, ladder, today);
  const Rating losers = find(loser, ladder, today);
  const auto put = [&](ProfileId profile, Rating before, RatedGame game) {
    const Rating after = rating_after(before, std::array{game});
    database_.execute(
        "INSERT INTO ratings SELECT id, ?, ?, ?, ?, ? FROM profiles WHERE id = ? ON CONFLICT (profile, game, "
        "mode) "
        "DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation, day = excluded.day",
        ladder.game, ladder.mode, after.value, after.deviation, days_since_1970(today), profile);
  };
  Transaction transaction(database_);
  put(winner, winners, {losers, 1});
  put(loser, losers, {winners, 0});
  transaction.commit();
}

}  // namespace parlor
