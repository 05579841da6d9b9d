#pragma once

#include <array>
#include <cstdint>

#include "voxel/shared/blocks.hpp"

namespace parlor::voxel {

constexpr int sixteenths = 16;

/// How a side is laid flat: `u` runs across it, `v` up it, and `normal` through it.
struct Axes {
  int normal = 0;
  int u = 0;
  int v = 0;
};

constexpr Axes axes_of(Side side) {
  const int normal = axis_of(side);
  return {normal, normal == 0 ? 2 : 0, normal == 1 ? 2 : 1};
}

/// The six sides, and then the two sheets of a cross.
enum class Face : std::uint8_t { first_sheet = 6, second_sheet };

/// How a face looks. Its corners are in the order (u0, v0), (u1, v0), (u0, v1), (u1, v1). Faces merge only if
/// they are equal in all of this.
struct Shading {
  static constexpr int light_bits = 5;
  static constexpr int full_light = 30;

  std::uint64_t bits = 0;

  /// `occlusion` has two bits a corner, from 0 for open to 3.
  static constexpr Shading of(BlockId block, unsigned occlusion) { return {index(block) | occlusion << 16U}; }
  constexpr void set_light(int corner, unsigned sky, unsigned lamps) {
    bits |= std::uint64_t{sky | lamps << light_bits} << (24 + 2 * light_bits * corner);
  }

  [[nodiscard]] constexpr BlockId block() const { return static_cast<BlockId>(bits & 0xFFFFU); }
  [[nodiscard]] constexpr unsigned occlusion(int corner) const { return bits >> (16 + 2 * corner) & 3U; }
  /// Sky light, and above that lamp light.
  [[nodiscard]] constexpr unsigned light(int corner) const {
    return bits >> (24 + 2 * light_bits * corner) & 0x3FFU;
  }
  [[nodiscard]] constexpr bool is_dark() const { return bits >> 24U == 0; }
  friend constexpr bool operator==(Shading, Shading) = default;
};

/// Lengths are in sixteenths of a block, from the chunk's corner.
struct Quad {
  Shading shading;
  std::array<std::uint16_t, 3> origin{};
  std::uint16_t width = 0;
  std::uint16_t height = 0;
  Face face{};
  std::uint8_t box = 0;  ///< Which of its block's.
};

}  // namespace parlor::voxel
