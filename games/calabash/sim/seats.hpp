#pragma once

#include <string>

#include "calabash/shared/stage.hpp"
#include "calabash/sim/rules.hpp"
#include "engine/match.hpp"

namespace parlor::calabash {

/// One of the two who play: a person or, where there is none, the computer.
struct Contender {
  Stage stage = Stage::brand_new;
  std::optional<std::string> person;  ///< Their name.
  bool leads = false;
  Side side{};
  bool chose_side = false;
  Formation formation{};
  std::uint8_t times_overruled = 0;
};

/// The two players' seats: who has them, what each has picked, and what stage each is at.
class Seats {
 public:
  static constexpr std::array all{Seat{0}, Seat{1}};

  /// The computer's formation is drawn from the seed.
  Seats(const Rules& rules, std::uint64_t seed);

  static constexpr bool includes(Seat seat) { return index(seat) < all.size(); }
  const Contender& operator[](Seat seat) const { return contenders_[index(seat)]; }

  /// The computer's seat, until the fight begins.
  std::optional<Seat> join(const Entrant& entrant);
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
  std::array<Contender, all.size()> contenders_;
};

}  // namespace parlor::calabash
