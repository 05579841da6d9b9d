#pragma once

#include <string>

#include "calabash/shared/seat_state.hpp"
#include "calabash/sim/world.hpp"
#include "engine/match.hpp"

namespace parlor::calabash {

struct Player {
  SeatState state = SeatState::vacant;
  std::string name;
  bool leads = false;
  Side side{};
  bool chose_side = false;
  Formation formation{};
  std::optional<UnitId> hero;
  std::uint8_t times_overruled = 0;
};

/// What each player has picked (a side, a hero and a formation), and the state of their seat.
class Lineup {
 public:
  /// The computer's formation is drawn from the seed.
  Lineup(const Rules& rules, std::uint64_t seed);

  const Player& operator[](Seat seat) const { return players_[index(seat)]; }

  /// Nobody joins a duel once it has begun.
  [[nodiscard]] bool is_open(Seat seat) const;
  /// On the side that has fewer people.
  void join(Seat seat, const Entrant& entrant);
  void leave(Seat seat);
  /// If the side is full, they take the place of somebody who has not chosen it, or of anybody if they lead
  /// the room. Whoever loses a side that they chose starts again from the default formation.
  void pick(Seat seat, const Pick& pick);

  /// Whether no person is still choosing.
  [[nodiscard]] bool can_begin() const { return count(SeatState::connecting) == 0; }
  [[nodiscard]] bool most_are_ready() const { return count(SeatState::ready) > count(SeatState::connecting); }
  void begin();
  void finish(Side winner);

  /// Gives the world its camps' names and states and its pilots and, before the fight, deploys its squads.
  void apply_to(World& world) const;

 private:
  [[nodiscard]] std::ptrdiff_t count(SeatState state) const {
    return std::ranges::count(players_, state, &Player::state);
  }
  [[nodiscard]] int people_on(Side side) const;
  /// The room's leader, or else the first who came. Null if the side has no people.
  [[nodiscard]] const Player* captain_of(Side side) const;
  [[nodiscard]] SeatState state_of(Side side) const;
  [[nodiscard]] bool is_free(UnitId hero, Side side) const;
  void assign_heroes();
  [[nodiscard]] std::vector<Pilot> pilots() const;

  const Rules* rules_;
  std::uint64_t seed_;
  std::vector<Player> players_;
  bool has_begun_ = false;
  std::optional<Side> winner_;
};

}  // namespace parlor::calabash
