#include "store/glicko.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace parlor {

namespace {

constexpr double rating_scale = std::numbers::ln10 / 400;
/// Without a floor, the rating of somebody who plays often would stop following them.
constexpr double least_deviation = 50;
/// From the least deviation, a rating is unknown again after a year.
constexpr double variance_a_day =
    (Rating::unknown_deviation * Rating::unknown_deviation - least_deviation * least_deviation) / 365;

/// The paper's g: how much a result against this opponent tells.
double weight_of(Rating opponent) {
  const double spread = rating_scale * opponent.deviation / std::numbers::pi;
  return 1 / std::sqrt(1 + 3 * spread * spread);
}

}  // namespace

Rating Rating::rested(double days) const {
  return {value, std::min(unknown_deviation,
                          std::sqrt(deviation * deviation + variance_a_day * std::max(days, 0.0)))};
}

Rating rating_after(Rating before, std::span<const RatedGame> games) {
  double precision = 1 / (before.deviation * before.deviation);
  double surprise = 0;
  for (const auto& [opponent, score] : games) {
    const double weight = rating_scale * weight_of(opponent);
    const double expected = 1 / (1 + std::exp(-weight * (before.value - opponent.value)));
    precision += weight * weight * expected * (1 - expected);
    surprise += weight * (score - expected);
  }
  return {before.value + surprise / precision, std::max(least_deviation, 1 / std::sqrt(precision))};
}

}  // namespace parlor
