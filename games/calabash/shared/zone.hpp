#pragma once

#include <cstdint>

#include "core/vec2.hpp"

namespace parlor::calabash {

enum class Shape : std::uint8_t {
  none,  ///< It covers no ground: the effect is on one unit, which stands at `to`.
  circle,  ///< About `to`, with a radius of `size`.
  cone,  ///< It widens to `size` on either side of `to`.
  line,  ///< It is `size` wide on either side.
};
constexpr std::size_t shape_count = 4;

/// The ground that an effect of a skill covers.
struct Zone {
  Shape shape = Shape::none;
  Vec2 from;  ///< Where the caster stood.
  Vec2 to;
  float size = 0;

  [[nodiscard]] bool contains(Vec2 point) const {
    if (shape == Shape::none) return false;
    if (shape == Shape::circle) return within(point, to, size);
    const Vec2 axis = to - from;
    const float along = dot(point - from, axis) / length_squared(axis);
    const float across = std::abs(cross(point - from, unit(axis)));
    return along > 0 && along <= 1 && across <= (shape == Shape::cone ? size * along : size);
  }

  /// The point that a pull moves units toward.
  [[nodiscard]] Vec2 pull_centre() const { return shape == Shape::circle ? to : from; }

  friend bool operator==(const Zone&, const Zone&) = default;
};

}  // namespace parlor::calabash
