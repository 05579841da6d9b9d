#pragma once

#include <algorithm>
#include <optional>

#include "core/lanes.hpp"
#include "core/vec2.hpp"

namespace parlor {

struct Circle {
  Vec2 centre;
  float radius = 0;

  [[nodiscard]] constexpr bool contains(Vec2 point) const { return within(point, centre, radius); }
  [[nodiscard]] constexpr bool contains(const Circle& other) const {
    return other.radius <= radius && within(other.centre, centre, radius - other.radius);
  }
  friend constexpr bool operator==(const Circle&, const Circle&) = default;
};

/// An axis-aligned rectangle that includes its edges.
struct Box {
  Vec2 min;
  Vec2 max;

  static constexpr Box around(Vec2 centre, Vec2 half_size) {
    return {centre - half_size, centre + half_size};
  }
  static constexpr Box around(Vec2 centre, float reach) { return around(centre, {reach, reach}); }
  static constexpr Box spanning(Vec2 a, Vec2 b) { return Box{a, a}.including(b); }

  [[nodiscard]] constexpr Vec2 centre() const { return (min + max) * 0.5F; }
  [[nodiscard]] constexpr Box grown(float by) const { return {min - Vec2{by, by}, max + Vec2{by, by}}; }
  [[nodiscard]] constexpr Box including(Vec2 point) const {
    return {{std::min(min.x, point.x), std::min(min.y, point.y)},
            {std::max(max.x, point.x), std::max(max.y, point.y)}};
  }
  [[nodiscard]] constexpr Vec2 nearest_to(Vec2 point) const {
    return {std::min(std::max(point.x, min.x), max.x), std::min(std::max(point.y, min.y), max.y)};
  }
  [[nodiscard]] bool contains(Vec2 point) const { return overlaps({point, point}); }
  [[nodiscard]] bool overlaps(const Box& other) const {
    return !any(Lanes{min.x, min.y, other.min.x, other.min.y} >
                Lanes{other.max.x, other.max.y, max.x, max.y});
  }
};

struct Ray {
  Vec2 origin;
  Vec2 direction;  ///< Of length 1.

  [[nodiscard]] constexpr Vec2 at(float travelled) const { return origin + direction * travelled; }
};

/// How far along the ray it first touches the shape: zero if it starts inside, nothing if it misses.
std::optional<float> first_touch(const Ray& ray, const Circle& circle);
std::optional<float> first_touch(const Ray& ray, const Box& box);

/// The shortest move that takes `body` out of the shape; zero if they do not overlap.
Vec2 push_out(const Circle& body, const Circle& circle);
Vec2 push_out(const Circle& body, const Box& box);

}  // namespace parlor
