#pragma once

#include <cstdint>

#include "core/vec2.hpp"

namespace parlor {

/// A direction, in 65,536ths of a turn from +x toward +y. It wraps by itself, and its trigonometry is our own
/// polynomials, because libm's differs between the native build and WebAssembly.
struct Angle {
  static constexpr int full_turn = 1 << 16;

  std::uint16_t units = 0;

  static constexpr Angle from_units(int count) { return {static_cast<std::uint16_t>(count)}; }
  static constexpr Angle degrees(float count) {
    return from_units(round_to_int(count * (full_turn / 360.0F)));
  }
  /// The direction of `v`, to within a fiftieth of a degree; zero for the zero vector.
  static Angle of(Vec2 v);

  [[nodiscard]] Vec2 direction() const;
  /// From -180 up to 180.
  [[nodiscard]] constexpr float signed_degrees() const {
    return static_cast<float>(static_cast<std::int16_t>(units)) * (360.0F / full_turn);
  }
  [[nodiscard]] constexpr float radians() const { return signed_degrees() * 0.017453292F; }
  /// The nearest angle that has only its top `bits` bits set: what a wire of that width can carry.
  [[nodiscard]] constexpr Angle rounded_to(int bits) const {
    const int step = full_turn >> bits;
    return from_units((units + step / 2) & -step);
  }

  friend constexpr bool operator==(Angle, Angle) = default;
  friend constexpr Angle operator+(Angle a, Angle b) { return from_units(a.units + b.units); }
  friend constexpr Angle operator-(Angle a, Angle b) { return from_units(a.units - b.units); }
};

/// Turns the short way round.
constexpr Angle lerp(Angle from, Angle to, float share) {
  return from + Angle::degrees((to - from).signed_degrees() * share);
}

}  // namespace parlor
