#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/match.hpp"

namespace parlor {

/// How one person did in one match.
struct PersonResult {
  PersonId person{};
  std::string name;
  std::optional<Seat> seat;  ///< Their last. Nothing if they played only before the match was resumed.
  /// Their own tallies over the whole game. Somebody who gave their seat up has no win and no place.
  Standing standing;
  bool stayed = true;  ///< They did not give their seat up while it was in play.
  int avatar = 0;
  std::string replay;  ///< The id of their own copy.
  int match = 0;  ///< Which of its round's matches it is, from 1.

  /// Staying counts first, then a win, the place and the score. A side without a place is still in the game.
  [[nodiscard]] bool beats(const PersonResult& other) const;
  /// The tallies, with "score".
  [[nodiscard]] Tallies figures() const;
};

/// Turns a match's standings, which are by seat, into one result for each person who has played in it.
///
/// A seat can pass between bots and several people, so a person earns only what its tallies gain while they
/// control it. They share its side's result unless they left it, or lost it to a bot, while it was still in
/// play.
class Scoresheet {
 public:
  /// `saved` is from `SavedGame::tallies`. The match must outlive every later call.
  void open(const Match& match, const TalliesByPerson& saved);

  /// After the match has given them a player's seat.
  void join(PersonId person, const std::string& name, Seat seat);
  // Each of these comes before the match's call of the same name, and is only for players.
  void connect(PersonId person);
  void disconnect(PersonId person);
  void leave(PersonId person);
  /// Ends their spell in a seat, and returns what they earned in it.
  Tallies take(PersonId person);

  /// Empty until the match has begun.
  [[nodiscard]] std::vector<PersonResult> results() const;
  /// What each has earned so far.
  [[nodiscard]] TalliesByPerson tallies() const;
  /// What the match adds to each profile if it ends now: `tallies`, with "matches" and "wins".
  [[nodiscard]] TalliesByPerson totals() const;

 private:
  struct Entry {
    std::string name;
    std::optional<Seat> seat;
    Standing closed;  ///< What they earned before the current spell in a seat.
    std::optional<Tallies> since;  ///< The seat's tallies when that spell began. Nothing if there is none.
    std::optional<Tallies> at_drop;  ///< The seat's tallies when their connection was lost.
  };

  [[nodiscard]] bool is_replaced(const Entry& entry) const {
    return entry.at_drop && match_->is_bot(*entry.seat);
  }
  [[nodiscard]] Standing standing_of(const Entry& entry) const;
  void close_spell(Entry& entry) const;

  const Match* match_ = nullptr;
  std::map<PersonId, Entry> entries_;
};

}  // namespace parlor
