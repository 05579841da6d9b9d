// Deterministic sine, cosine and arctangent. The angle is reduced to one octant by symmetry, and a short
// series is evaluated there with only `+ - * /`, which give the same bits on every target.

#include "core/angle.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace parlor {

namespace {

constexpr int quarter_turn = Angle::full_turn / 4;
constexpr float radians_per_unit = 2 * std::numbers::pi_v<float> / Angle::full_turn;

}  // namespace

Vec2 Angle::direction() const {
  // Within an eighth of a turn of an axis, four terms of each Taylor series reach float precision.
  const int quadrant = (units + quarter_turn / 2) / quarter_turn;
  const float x = static_cast<float>(units - quadrant * quarter_turn) * radians_per_unit;
  const float xx = x * x;
  const float sine = x * (1 - xx * (1.0F / 6 - xx * (1.0F / 120 - xx * (1.0F / 5040))));
  const float cosine = 1 - xx * (1.0F / 2 - xx * (1.0F / 24 - xx * (1.0F / 720 - xx * (1.0F / 40320))));
  switch (quadrant % 4) {
    case 0: return {cosine, sine};
    case 1: return {-sine, cosine};
    case 2: return {-cosine, -sine};
    default: return {sine, -cosine};
  }
}

Angle Angle::of(Vec2 v) {
  const float across = std::abs(v.x);
  const float down = std::abs(v.y);
  if (across == 0 && down == 0) return {};

  // Euler's series for the arctangent, whose terms at least halve for a slope of up to 1.
  const float slope = std::min(across, down) / std::max(across, down);
  const float ratio = slope * slope / (1 + slope * slope);
  float term = slope / (1 + slope * slope);
  float radians = term;
  for (int n = 1; n <= 11; ++n) {
    term *= ratio * (static_cast<float>(2 * n) / static_cast<float>(2 * n + 1));
    radians += term;
  }

  int count = round_to_int(radians / radians_per_unit);
  if (down > across) count = quarter_turn - count;
  if (v.x < 0) count = 2 * quarter_turn - count;
  return from_units(v.y < 0 ? -count : count);
}

}  // namespace parlor
