// Perlin noise at whole coordinates. The lattice cell and the place within it are found in integers, so it is
// as smooth a billion blocks out as at the origin; the rest is `+ - *`, which is the same on every target.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/random.hpp"

namespace parlor::voxel {

constexpr int floor_divide(int value, int by) { return (value - (value < 0 ? by - 1 : 0)) / by; }

/// Bits that look random, for a place.
constexpr std::uint32_t hash_place(std::uint32_t seed, int x, int y, int z) {
  std::uint32_t bits = seed + static_cast<std::uint32_t>(x) * 0x9e3779b1U +
                       static_cast<std::uint32_t>(y) * 0x85ebca77U +
                       static_cast<std::uint32_t>(z) * 0xc2b2ae3dU;
  bits = (bits ^ bits >> 16U) * 0x7feb352dU;
  bits = (bits ^ bits >> 15U) * 0x846ca68bU;
  return bits ^ bits >> 16U;
}

/// One octave. Its values are mostly within 1 of zero.
class Noise {
 public:
  Noise(Random& random, int wavelength);

  [[nodiscard]] float at(int x, int z) const;
  [[nodiscard]] float at(int x, int y, int z) const;

 private:
  struct Along {
    int cell = 0;
    float share = 0;
    float eased = 0;
  };
  [[nodiscard]] Along along(int axis, int coordinate) const;

  std::uint32_t seed_;
  int wavelength_;
  /// Perlin noise is zero on its lattice. This keeps the lattices of different octaves apart.
  std::array<int, 3> shift_{};
};

/// Octaves that each have about half the wavelength and half the strength of the one before.
class Octaves {
 public:
  Octaves(Random random, int wavelength, int count);

  [[nodiscard]] float at(int x, int z) const;

 private:
  std::vector<Noise> octaves_;
};

}  // namespace parlor::voxel
