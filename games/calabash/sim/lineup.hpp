#pragma once

#include <string>

#include "calabash/shared/seat_state.hpp"
#include "calabash/sim/rules.hpp"
#include "engine/match.hpp"

namespace parlor::calabash {

/// One of the two who play: a person or, where there is none, the computer.
struct Player {
  SeatState state = SeatState::vacant;
  std::optional<std::string> name;  ///< Nothing for the computer.
  bool leads = false;
  Side side{};
  bool chose_side = false;
  Formation formation{};
  std::uint8_t times_overruled = 0;
};

/// What each of the two players has picked, a side and a formation, and the state of their seat.
class Lineup {
 public:
  static constexpr std::array seats{Seat{0}, Seat{1}};

  /// The computer's formation is drawn from the seed.
  Lineup(const Rules& rules, std::uint64_t seed);

  const Player& operator[](Seat seat) const { return players_[index(seat)]; }

  void join(Seat seat, const Entrant& entrant);
  void leave(Seat seat);
  /// Where both want one side, the room's leader has it, and the other starts again from the default
  /// formation.
  void pick(Seat seat, const Pick& pick);

  /// Whether no person is still choosing.
  [[nodiscard]] bool can_begin() const;
  void begin();
  void finish(Side winner);

 private:
  const Rules* rules_;
  std::uint64_t seed_;
  std::array<Player, seats.size()> players_;
};

}  // namespace parlor::calabash
