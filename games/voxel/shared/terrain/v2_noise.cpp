#include "voxel/shared/terrain/v2_noise.hpp"

namespace parlor::voxel::v2 {

namespace {

using Bits = std::uint32_t __attribute__((vector_size(16)));

float sum_of(Lanes lanes) { return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]); }
Lanes abs_of(Lanes lanes) { return reinterpret_cast<Lanes>(reinterpret_cast<Bits>(lanes) & 0x7fffffffU); }

/// From 1 at whole numbers to -1 halfway between them. `turns` must be over -8.
Lanes triangle_wave(Lanes turns) {
  const Lanes shifted = turns + 8;
  const Lanes whole = __builtin_convertvector(__builtin_convertvector(shifted, LaneMask), Lanes);
  return 4 * abs_of(shifted - whole - 0.5F) - 1;
}

std::uint64_t fixed_point(float value) {
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(value * 0x1p32F));
}

}  // namespace

/// The four corners of a square of the lattice, one to a lane.
struct Lattice::Cell {
  Lanes u;  ///< From the corner to the place.
  Lanes v;
  Lanes weight_u;
  Lanes weight_v;
  Lanes random_u;  ///< From -1 to 1.
  Lanes random_v;
};

Lattice::Lattice(Random& random, float wavelength)
    : wavelength_(wavelength),
      axis_(random.angle().direction()),
      cosine_(fixed_point(axis_.x / wavelength)),
      sine_(fixed_point(axis_.y / wavelength)),
      shift_u_(random.next()),
      shift_v_(random.next()) {}

[[gnu::always_inline]] inline Lattice::Cell Lattice::cell_at(int x, int z) const {
  const auto east = static_cast<std::uint64_t>(x);
  const auto south = static_cast<std::uint64_t>(z);
  const std::uint64_t u = shift_u_ + east * cosine_ + south * sine_;
  const std::uint64_t v = shift_v_ + south * cosine_ - east * sine_;
  const auto fraction = [](std::uint64_t of) {
    return static_cast<float>(static_cast<int>(of >> 8U & 0xffffffU)) * 0x1p-24F;
  };
  Bits bits = static_cast<std::uint32_t>(u >> 32U) * 0x9e3779b1U +
              static_cast<std::uint32_t>(v >> 32U) * 0xc2b2ae3dU +
              Bits{0, 0x9e3779b1U, 0xc2b2ae3dU, 0x9e3779b1U + 0xc2b2ae3dU};
  bits = (bits ^ bits >> 16U) * 0x7feb352dU;
  bits = (bits ^ bits >> 15U) * 0x846ca68bU;
  const auto unit = [](Bits byte) {
    return __builtin_convertvector(reinterpret_cast<LaneMask>(byte & 255U), Lanes) * (2.0F / 255) - 1;
  };
  const auto weight = [](Lanes offset) { return 1 - offset * offset * (3 - 2 * abs_of(offset)); };
  const Lanes us = fraction(u) - Lanes{0, 1, 0, 1};
  const Lanes vs = fraction(v) - Lanes{0, 0, 1, 1};
  return {us, vs, weight(us), weight(vs), unit(bits >> 24U), unit(bits >> 16U)};
}

[[gnu::always_inline]] inline void Lattice::add_noise(int x, int z, float strength, Sums& sums) const {
  // This brings the standard deviation to about a half.
  constexpr float gain = 2.6F;
  const Cell cell = cell_at(x, z);
  const Lanes planes = cell.random_u * cell.u + cell.random_v * cell.v;
  const Lanes weights = cell.weight_u * cell.weight_v;
  const auto easing = [](Lanes offset) { return 6 * offset * (abs_of(offset) - 1); };
  const Lanes along_u = weights * cell.random_u + planes * easing(cell.u) * cell.weight_v;
  const Lanes along_v = weights * cell.random_v + planes * easing(cell.v) * cell.weight_u;
  const Vec2 step = axis_ * (gain * strength / wavelength_);
  sums.value += weights * planes * (gain * strength);
  sums.east += along_u * step.x - along_v * step.y;
  sums.south += along_u * step.y + along_v * step.x;
}

/// Each corner has stripes through a point near it, and the four are blended. On level ground, which has no
/// downhill, the stripes widen until they vanish.
Dual Lattice::gullies(int x, int z, Dual ground) const {
  const Cell cell = cell_at(x, z);
  const float scale = 1.3F / std::sqrt(ground.east * ground.east + ground.south * ground.south + 0.5F);
  const Vec2 across{-ground.south * scale, ground.east * scale};
  const Lanes turns = (cell.u + 0.4F * cell.random_u) * (across.x * axis_.x + across.y * axis_.y) +
                      (cell.v + 0.4F * cell.random_v) * (across.y * axis_.x - across.x * axis_.y);
  const Lanes weights = cell.weight_u * cell.weight_v;
  // The gradient is of a rounded wave: a jump in it would be a step in the next octave.
  const Lanes falling = triangle_wave(turns + 0.25F);
  const float rate = sum_of(weights * falling * (2 - abs_of(falling))) * (5 / wavelength_);
  return {sum_of(weights * triangle_wave(turns)), rate * across.x, rate * across.y};
}

Fractal::Fractal(Random random, float wavelength, int count, float falloff) : falloff_(falloff) {
  for (int octave = 0; octave < count; ++octave) {
    octaves_.emplace_back(random, wavelength);
    wavelength *= 0.47F;
  }
}

Dual Fractal::at(int x, int z) const {
  Lattice::Sums sums;
  for (float strength = 0.87F; const Lattice& octave : octaves_) {
    octave.add_noise(x, z, strength, sums);
    strength *= falloff_;
  }
  return {sum_of(sums.value), sum_of(sums.east), sum_of(sums.south)};
}

Dual Fractal::erode(int x, int z, Dual ground, float depth) const {
  Dual guide = ground;
  for (float strength = depth * octaves_.front().wavelength_; const Lattice& octave : octaves_) {
    // Where the slope is slight its direction turns quickly, and gullies at full depth would be spikes.
    const Dual cut = octave.gullies(x, z, guide) * (strength * (0.3F + 0.7F * ramp(guide.slope(), 0, 1)));
    ground = ground + cut;
    guide = guide + cut * 0.45F;
    strength *= falloff_;
  }
  return ground;
}

}  // namespace parlor::voxel::v2
