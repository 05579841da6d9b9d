#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/bytes.hpp"
#include "core/lanes.hpp"

namespace parlor::voxel {

/// A block's texture with its mipmaps. A texel is red, green, blue and alpha, from 0 to 1.
class Texture {
 public:
  static constexpr int side = 16;
  static constexpr int levels = 5;
  static constexpr std::size_t bytes = std::size_t{4} * side * side;
  /// A texel with less alpha is a hole.
  static constexpr float solid_alpha = 0.4F;

  /// RGBA, top row first.
  explicit Texture(Bytes pixels);

  /// The level for a pixel that covers so many texels of the first.
  static int level_for(float texels) {
    const int exponent = static_cast<int>(std::bit_cast<std::uint32_t>(texels) >> 23U) - 127;
    return std::clamp((exponent + 1) / 2, 0, levels - 1);
  }

  /// The first two lanes of `place` count texels of the first level. The texture repeats.
  [[nodiscard]] Lanes at(Lanes place, int level) const {
    // Adding 1.5 * 2^23 leaves the nearest whole number in a float's lowest bits.
    const auto whole = std::bit_cast<LaneMask>(place - 0.5F + 0x1.8p23F) & (side - 1);
    return texels_[first_of_level[level] + (whole[1] >> level) * (side >> level) + (whole[0] >> level)];
  }
  [[nodiscard]] Lanes mean() const { return texels_.back(); }
  [[nodiscard]] bool has_holes(int level) const { return has_holes_[level]; }

 private:
  static constexpr std::array<int, levels + 1> first_of_level{0, 256, 320, 336, 340, 341};

  std::array<Lanes, first_of_level.back()> texels_;
  std::array<bool, levels> has_holes_{};
};

/// By `TextureId`.
using Textures = std::vector<Texture>;

}  // namespace parlor::voxel
