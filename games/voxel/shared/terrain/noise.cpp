#include "voxel/shared/terrain/noise.hpp"

#include "core/lanes.hpp"

namespace parlor::voxel {

namespace {

using Bits = std::uint32_t __attribute__((vector_size(16)));

/// The four corners of a square of the lattice, one to a lane.
constexpr Bits corner_x{0, 1, 0, 1};
constexpr Bits corner_z{0, 0, 1, 1};
constexpr Lanes corner_xs{0, 1, 0, 1};
constexpr Lanes corner_zs{0, 0, 1, 1};

Bits hash_corners(std::uint32_t seed, int x, int y, int z) {
  const std::uint32_t cell = seed + static_cast<std::uint32_t>(x) * 0x9e3779b1U +
                             static_cast<std::uint32_t>(y) * 0x85ebca77U +
                             static_cast<std::uint32_t>(z) * 0xc2b2ae3dU;
  Bits bits = cell + corner_x * 0x9e3779b1U + corner_z * 0xc2b2ae3dU;
  bits = (bits ^ bits >> 16U) * 0x7feb352dU;
  return (bits ^ bits >> 15U) * 0x846ca68bU;
}

/// One component of each corner's gradient, from -1 to 1.
Lanes gradient(Bits hashes, unsigned shift) {
  return __builtin_convertvector(reinterpret_cast<LaneMask>(hashes >> shift & 255U), Lanes) * (2.0F / 255) -
         1;
}

float blend(Lanes corners, float x, float z) {
  const float north = corners[0] + (corners[1] - corners[0]) * x;
  const float south = corners[2] + (corners[3] - corners[2]) * x;
  return north + (south - north) * z;
}

/// Brings the standard deviation to about a half.
constexpr float gain = 2.5F;

}  // namespace

Noise::Noise(Random& random, int wavelength)
    : seed_(static_cast<std::uint32_t>(random.next())), wavelength_(wavelength) {
  for (int& shift : shift_) shift = random.between(0, wavelength - 1);
}

Noise::Along Noise::along(int axis, int coordinate) const {
  const int shifted = coordinate + shift_[axis];
  const int cell = floor_divide(shifted, wavelength_);
  const float t = static_cast<float>(shifted - cell * wavelength_) / static_cast<float>(wavelength_);
  return {cell, t, t * t * t * (t * (t * 6 - 15) + 10)};
}

float Noise::at(int x, int z) const {
  const Along east = along(0, x);
  const Along south = along(2, z);
  const Bits hashes = hash_corners(seed_, east.cell, 0, south.cell);
  const Lanes corners =
      gradient(hashes, 24) * (east.share - corner_xs) + gradient(hashes, 16) * (south.share - corner_zs);
  return gain * blend(corners, east.eased, south.eased);
}

float Noise::at(int x, int y, int z) const {
  const Along east = along(0, x);
  const Along up = along(1, y);
  const Along south = along(2, z);
  const auto square = [&](int rise) {
    const Bits hashes = hash_corners(seed_, east.cell, up.cell + rise, south.cell);
    return gradient(hashes, 24) * (east.share - corner_xs) +
           gradient(hashes, 16) * (south.share - corner_zs) +
           gradient(hashes, 8) * (up.share - static_cast<float>(rise));
  };
  const Lanes below = square(0);
  return gain * blend(below + (square(1) - below) * up.eased, east.eased, south.eased);
}

Octaves::Octaves(Random random, int wavelength, int count) {
  for (; count > 0; --count, wavelength = wavelength * 15 / 32) octaves_.emplace_back(random, wavelength);
}

float Octaves::at(int x, int z) const {
  float sum = 0;
  for (float strength = 0.87F; const Noise& octave : octaves_) {
    sum += strength * octave.at(x, z);
    strength /= 2;
  }
  return sum;
}

}  // namespace parlor::voxel
