#include "core/geometry.hpp"

#include <cmath>
#include <limits>

namespace parlor {

std::optional<float> first_touch(const Ray& ray, const Circle& circle) {
  if (circle.contains(ray.origin)) return 0.0F;
  const Vec2 offset = circle.centre - ray.origin;
  const float along = dot(offset, ray.direction);
  const float aside = cross(offset, ray.direction);
  if (along < 0 || std::abs(aside) > circle.radius) return std::nullopt;
  return std::max(0.0F, along - std::sqrt(circle.radius * circle.radius - aside * aside));
}

std::optional<float> first_touch(const Ray& ray, const Box& box) {
  float enters = 0;
  float leaves = std::numeric_limits<float>::max();
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const float low = box.min.*axis - ray.origin.*axis;
    const float high = box.max.*axis - ray.origin.*axis;
    const float pace = ray.direction.*axis;
    if (pace != 0) {
      enters = std::max(enters, std::min(low / pace, high / pace));
      leaves = std::min(leaves, std::max(low / pace, high / pace));
    } else if (low > 0 || high < 0) {
      return std::nullopt;
    }
  }
  if (enters > leaves) return std::nullopt;
  return enters;
}

Vec2 push_out(const Circle& body, const Circle& circle) {
  const Vec2 apart = body.centre - circle.centre;
  const float reach = body.radius + circle.radius;
  if (length_squared(apart) >= reach * reach) return {};
  return unit(apart) * (reach - length(apart));
}

Vec2 push_out(const Circle& body, const Box& box) {
  const Vec2 nearest = box.nearest_to(body.centre);
  if (nearest != body.centre) return push_out(body, Circle{nearest, 0});

  const auto shorter = [](float back, float forth) { return -back < forth ? back : forth; };
  const Box clear = box.grown(body.radius);
  const float x = shorter(clear.min.x - body.centre.x, clear.max.x - body.centre.x);
  const float y = shorter(clear.min.y - body.centre.y, clear.max.y - body.centre.y);
  return std::abs(x) < std::abs(y) ? Vec2{x, 0} : Vec2{0, y};
}

}  // namespace parlor
