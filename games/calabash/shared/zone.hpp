#pragma once

#include <cstdint>

#include "calabash/shared/field.hpp"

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

/// Where an effect of a skill goes. data/rules.toml describes each.
enum class Area : std::uint8_t { self, target, around, spot, cone, line };

/// The point, or as far toward it as `range` goes.
inline Vec2 within_range(Vec2 from, Vec2 point, float range) {
  return snapped(within(point, from, range) ? point : from + unit(point - from) * range);
}

inline Zone zone_of(Area area, float size, float range, Vec2 from, Vec2 aim) {
  const Vec2 far_end = snapped(from + unit(aim - from) * range);
  switch (area) {
    case Area::self: return {Shape::none, from, from};
    case Area::target: return {Shape::none, from, aim};
    case Area::around: return {Shape::circle, from, from, size};
    case Area::spot: return {Shape::circle, from, aim, size};
    case Area::cone: return {Shape::cone, from, far_end, size};
    case Area::line: return {Shape::line, from, far_end, size};
  }
  return {};
}

}  // namespace parlor::calabash
