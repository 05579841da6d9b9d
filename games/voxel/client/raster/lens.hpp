#pragma once

#include <array>
#include <cstring>

#include "core/lanes.hpp"

namespace parlor::voxel {

/// A perspective camera, and the size of its picture. Vectors have x, y and z in their first three lanes.
/// Pixels are counted from the bottom left, and their centres are at whole numbers.
struct Lens {
  int width = 0;
  int height = 0;
  std::array<double, 3> eye{};
  Lanes right{};
  Lanes up{};
  Lanes ahead{};
  float focal_length = 1;  ///< In pixels.

  [[nodiscard]] float centre_x() const { return static_cast<float>(width - 1) / 2; }
  [[nodiscard]] float centre_y() const { return static_cast<float>(height - 1) / 2; }
  /// From the eye to what is seen at a pixel, at a depth of 1.
  [[nodiscard]] Lanes ray(float x, float y) const {
    return ahead + (right * (x - centre_x()) + up * (y - centre_y())) / focal_length;
  }
};

inline float dot(Lanes a, Lanes b) {
  const Lanes product = a * b;
  return product[0] + product[1] + product[2];
}

template <class Vector>
Vector load_lanes(const void* from) {
  Vector lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

void store_lanes(void* to, auto lanes) { std::memcpy(to, &lanes, sizeof lanes); }

inline Lanes everywhere(float value) { return Lanes{value, value, value, value}; }
inline Lanes lesser(Lanes a, Lanes b) { return b < a ? b : a; }
inline Lanes greater(Lanes a, Lanes b) { return a < b ? b : a; }
inline Lanes mix(Lanes from, Lanes to, float share) { return from + (to - from) * share; }

}  // namespace parlor::voxel
