// Perlin noise that also gives its gradient, for version 2. A place is turned and scaled into the lattice in
// 64-bit fixed point, so there is no division, no octave lines up with the axes, and it is as smooth a
// billion blocks out as at the origin. The rest is `+ - * /` and square roots, which are the same on every
// target.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "core/lanes.hpp"
#include "core/random.hpp"

namespace parlor::voxel::v2 {

/// A dual number: a value, and how much it rises with each block east and south.
struct Dual {
  float value = 0;
  float east = 0;
  float south = 0;

  [[nodiscard]] float slope() const { return std::sqrt(east * east + south * south); }
  friend Dual operator+(Dual a, Dual b) { return {a.value + b.value, a.east + b.east, a.south + b.south}; }
  friend Dual operator-(Dual a, Dual b) { return {a.value - b.value, a.east - b.east, a.south - b.south}; }
  friend Dual operator+(Dual a, float b) { return {a.value + b, a.east, a.south}; }
  friend Dual operator*(Dual a, float b) { return {a.value * b, a.east * b, a.south * b}; }
  friend Dual operator*(Dual a, Dual b) {
    return {a.value * b.value, a.east * b.value + b.east * a.value, a.south * b.value + b.south * a.value};
  }
};

/// From 0 at `from` to 1 at `to`, smoothly. Either may be the greater.
inline Dual ramp(Dual of, float from, float to) {
  const float scale = 1 / (to - from);
  const float t = std::clamp((of.value - from) * scale, 0.0F, 1.0F);
  const float rate = 6 * t * (1 - t) * scale;
  return {t * t * (3 - 2 * t), of.east * rate, of.south * rate};
}

inline float ramp(float of, float from, float to) { return ramp(Dual{of}, from, to).value; }

/// The absolute value, with its corner rounded over about `radius`.
inline Dual soft_abs(Dual of, float radius) {
  const float value = std::sqrt(of.value * of.value + radius * radius);
  const float rate = of.value / value;
  return {value, of.east * rate, of.south * rate};
}

/// One octave of a `Fractal`.
class Lattice {
 public:
  Lattice(Random& random, float wavelength);

 private:
  friend class Fractal;
  struct Cell;
  /// A dual number in four parts, one for each corner of a cell.
  struct Sums {
    Lanes value{};
    Lanes east{};
    Lanes south{};
  };

  [[nodiscard]] Cell cell_at(int x, int z) const;
  /// The noise is mostly within `strength` of zero.
  void add_noise(int x, int z, float strength, Sums& sums) const;
  /// Ridges and furrows, from -1 to 1, that run down the slope of `ground`.
  [[nodiscard]] Dual gullies(int x, int z, Dual ground) const;

  float wavelength_;
  Vec2 axis_;
  /// The cells that a step of one block crosses, with 32 bits of fraction.
  std::uint64_t cosine_;
  std::uint64_t sine_;
  std::uint64_t shift_u_;
  std::uint64_t shift_v_;
};

/// Octaves that each have about half the wavelength of the one before, and `falloff` times its strength.
class Fractal {
 public:
  Fractal(Random random, float wavelength, int count, float falloff = 0.5F);

  [[nodiscard]] Dual at(int x, int z) const;
  /// Cuts branching gullies: each octave follows the slope that those before it have left. `depth` is that of
  /// the first, as a share of its wavelength.
  [[nodiscard]] Dual erode(int x, int z, Dual ground, float depth) const;

 private:
  std::vector<Lattice> octaves_;
  float falloff_;
};

}  // namespace parlor::voxel::v2
