#pragma once

#include "voxel/shared/terrain/v2_noise.hpp"

namespace parlor::voxel::v2 {

/// What the land at a place is made from. All of it changes slowly, so it is sampled every fourth block and
/// blended.
struct Fields {
  float height = 0;  ///< Before cliffs and the beds of rivers.
  float slope = 0;
  float river = 0;  ///< Zero along the middle of a river.
  float shore = 0;  ///< Roughly the blocks inland from the line of sea cliffs.
  float sea_cliff = 0;  ///< How far the land rises at that line.
  float terracing = 0;  ///< The share of a slope's rise that is in upright cliffs.
  float bedding = 0;  ///< Shifts the heights at which those cliffs stand.
  float badlands = 0;  ///< From 0 to 1.
  float warmth = 0;
  float wetness = 0;
  float variety = 0;  ///< Chooses between biomes of one climate.
  float patches = 0;  ///< Noise a few dozen blocks across.
};

Fields blend(const Fields& from, const Fields& to, float share);
/// The height of the ground, with its cliffs and rivers.
float height_of(const Fields& fields);

/// The shape and the climate of the land.
class Relief {
 public:
  explicit Relief(std::uint32_t seed);

  [[nodiscard]] Fields sample(int x, int z) const;

 private:
  /// Above zero on land.
  [[nodiscard]] Dual continent_at(int x, int z) const;
  /// From 0 outside a range to 1 on its spine.
  [[nodiscard]] Dual range_at(int x, int z) const;

  Fractal continents_;
  Fractal islands_;
  Fractal spines_;
  Fractal uplift_;
  Fractal peaks_;
  Fractal horns_;
  Fractal hills_;
  Fractal mesas_;
  Fractal towers_;
  Fractal rivers_;
  Fractal gullies_;
  Fractal crags_;
  Fractal warmth_;
  Fractal wetness_;
  Fractal variety_;
  Fractal patches_;
};

}  // namespace parlor::voxel::v2
