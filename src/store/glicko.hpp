// The Glicko rating system: Mark Glickman, "Parameter estimation in large dynamic paired comparison
// experiments", Applied Statistics 48 (1999). A player's strength is a normal distribution, whose deviation
// shrinks with each game and grows again while they do not play. A result moves an uncertain rating further.

#pragma once

#include <span>

namespace parlor {

struct Rating {
  static constexpr double unknown_deviation = 350;

  double value = 1500;
  double deviation = unknown_deviation;

  /// After that many days without a game.
  [[nodiscard]] Rating rested(double days) const;
};

struct RatedGame {
  Rating opponent;
  double score = 0;  ///< 1 for a win, 0 for a loss.
};

Rating rating_after(Rating before, std::span<const RatedGame> games);

}  // namespace parlor
