// Knockout and round-robin tournaments between single players.
//
// A knockout is seeded in the usual way: the bracket is rounded up to a power of two, the best seed meets the
// worst, and so the byes go to the best. A round robin is drawn by the circle method: one entrant stays put
// while the rest rotate, and with an odd number each has one bye.

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "host/matchmaking.hpp"

namespace parlor {

struct Pairing {
  enum class State : std::uint8_t { pending, played, bye, walkover };
  static constexpr PersonId nobody{};

  PersonId first = nobody;
  PersonId second = nobody;
  State state = State::pending;
  PersonId winner = nobody;  ///< Nobody for a draw, or if neither came.
};

struct Tournament {
  struct Row {
    PersonId person{};
    int won = 0;
    int drawn = 0;
    int lost = 0;

    [[nodiscard]] int points() const { return 2 * won + drawn; }
  };

  /// `entrants` are at least two, the best seed first.
  static Tournament draw(Format format, std::vector<PersonId> entrants);

  /// The pairings that are to be played now. Empty once it is over.
  [[nodiscard]] std::vector<Pairing> due() const;
  [[nodiscard]] bool is_over() const { return due().empty(); }
  /// Gives walkovers against those who are absent, until every pairing that is due has both its players.
  void settle_no_shows(const std::function<bool(PersonId)>& is_present);
  /// Whether a player who has no result has lost to an opponent who has one, or is to play again.
  enum class Missing : bool { loses, plays_again };
  /// Decides the pairings that were due. A knockout's tie is played again.
  void record(std::span<const PersonResult> results, Missing missing);

  /// Best first.
  [[nodiscard]] std::vector<Row> table() const;
  /// Empty until it is over. A round robin may have several.
  [[nodiscard]] std::vector<PersonId> champions() const;
  /// The heats of the pairings that are due. Rivals meet in one match; in a cooperative game each plays
  /// alone.
  [[nodiscard]] std::vector<Heat> heats(Seating seating, bool cooperative) const;

  Format format = Format::knockout;
  std::vector<PersonId> entrants;
  std::vector<std::vector<Pairing>> rounds;
};

}  // namespace parlor
