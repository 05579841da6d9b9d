// 2D visibility by shadow casting: each box hides a wedge behind it. A target is tested against a shadow by
// three signed distances: to the wedge's two edges, and to its front. Nearly every target is either clear of
// all shadows at its centre or wholly inside one, and one pass over four shadows and four targets at a time
// settles both. For the rest, each shadow covers an interval across the target's width, and the target shows
// if the intervals leave a gap.

#include "core/sight.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <utility>

#include "core/select.hpp"

namespace parlor {

namespace {

Lanes turned(Lanes lanes) { return Lanes{lanes[1], lanes[2], lanes[3], lanes[0]}; }

Lanes nan_where(LaneMask mask, Lanes lanes) {
  return std::bit_cast<Lanes>(std::bit_cast<LaneMask>(lanes) | mask);
}

Lanes lengths(Lanes x, Lanes y) {
  Lanes squares = x * x + y * y;
  for (std::size_t i = 0; i < lane_count; ++i) squares[i] = std::sqrt(squares[i]);
  return squares;
}

/// Rises with the angle of `v`, without trigonometry.
float angular_order(Vec2 v) {
  const float share = v.y / (std::abs(v.x) + std::abs(v.y));
  return v.x >= 0 ? share : 2 - share;
}

float distance_to_edge(const Ray& ray, const Box& area) {
  float nearest = std::numeric_limits<float>::max();
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const float pace = ray.direction.*axis;
    if (pace != 0)
      nearest = std::min(nearest, ((pace > 0 ? area.max : area.min).*axis - ray.origin.*axis) / pace);
  }
  return nearest;
}

std::array<Vec2, 4> corners(const Box& box) {
  return {box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}};
}

}  // namespace

void Sight::look_from(Vec2 eye, std::span<const Box> blockers, const Box& area) {
  eye_ = eye;
  if (near_.size() < blockers.size()) near_.resize(blockers.size());
  std::size_t count = 0;
  for_each_that(
      blockers, [area](const Box& box) { return box.overlaps(area); },
      [&](const Box& box) { near_[count++] = box; });

  shadows_.clear();
  for (std::size_t group = 0; group < count; group += lane_count) {
    Lanes left{};
    Lanes top{};
    Lanes right{};
    Lanes bottom{};
    for (std::size_t i = 0; i < lane_count; ++i) {
      // Spare lanes repeat the last blocker.
      const Box& box = near_[std::min(group + i, count - 1)];
      left[i] = box.min.x - eye.x;
      top[i] = box.min.y - eye.y;
      right[i] = box.max.x - eye.x;
      bottom[i] = box.max.y - eye.y;
    }
    // The two corners that bound each box as the eye sees it, in order of rising angle.
    const Lanes facing_x = left > 0 ? left : right;
    const Lanes facing_y = top > 0 ? top : bottom;
    const Lanes first_x = top > 0 ? right : (bottom < 0 ? left : facing_x);
    const Lanes first_y = left > 0 ? top : (right < 0 ? bottom : facing_y);
    const Lanes last_x = top > 0 ? left : (bottom < 0 ? right : facing_x);
    const Lanes last_y = left > 0 ? bottom : (right < 0 ? top : facing_y);

    const Lanes to_first = lengths(first_x, first_y);
    const Lanes to_last = lengths(last_x, last_y);
    const Lanes front_x = last_y - first_y;
    const Lanes front_y = first_x - last_x;
    shadows_.push_back({first_x / to_first, first_y / to_first, last_x / to_last, last_y / to_last, front_x,
                        front_y, front_x * first_x + front_y * first_y});
  }
}

bool Sight::sees(const Circle& target) const {
  const Vec2 offset = target.centre - eye_;
  const float depth = depths(Lanes{} + offset.x, Lanes{} + offset.y)[0];
  return depth < 0 || (depth < target.radius && shows_between_shadows(offset, target.radius));
}

std::size_t Sight::keep_visible(std::span<Located> targets, float radius) const {
  constexpr std::size_t batch_size = 64;
  std::size_t count = 0;
  for (std::size_t start = 0; start < targets.size(); start += batch_size) {
    const auto batch = targets.subspan(start, std::min(batch_size, targets.size() - start));
    // The answers are gathered as bits, so that no test waits for a branch on the last.
    std::uint64_t shown = 0;
    std::uint64_t not_deep = 0;
    for (std::size_t first = 0; first < batch.size(); first += lane_count) {
      Lanes x{};
      Lanes y{};
      for (std::size_t i = 0; i < lane_count; ++i) {
        const Vec2 position = batch[std::min(first + i, batch.size() - 1)].position;
        x[i] = position.x;
        y[i] = position.y;
      }
      const Lanes depth = depths(x - eye_.x, y - eye_.y);
      shown |= std::uint64_t{bits_of(depth < 0)} << first;
      not_deep |= std::uint64_t{bits_of(depth < radius)} << first;
    }
    const std::uint64_t all = ~std::uint64_t{0} >> (batch_size - batch.size());
    for_each_bit(not_deep & ~shown & all, [&](int i) {
      shown |= std::uint64_t{shows_between_shadows(batch[i].position - eye_, radius)} << i;
    });
    for_each_bit(shown & all, [&](int i) { std::swap(batch[i], targets[count++]); });
  }
  return count;
}

inline Lanes Sight::depths(Lanes x, Lanes y) const {
  Lanes deepest = Lanes{} - 1;
  for (const Shadows& shadows : shadows_) {
    // Rotating the points through the lanes tests each against each shadow.
#pragma unroll
    for (std::size_t turn = 0; turn < lane_count; ++turn) {
      const Lanes inside_first = shadows.first_x * y - shadows.first_y * x;
      const Lanes inside_last = shadows.last_y * x - shadows.last_x * y;
      const LaneMask in_front = shadows.front_x * x + shadows.front_y * y <= shadows.front_offset;
      const Lanes depth = nan_where(in_front, inside_first < inside_last ? inside_first : inside_last);
      deepest = turned(depth > deepest ? depth : deepest);
      x = turned(x);
      y = turned(y);
    }
  }
  return deepest;
}

bool Sight::shows_between_shadows(Vec2 offset, float radius) const {
  // Sweep across the target, jumping each time to the far edge of a shadow that covers the place reached.
  for (float reached = -radius; reached < radius;) {
    Lanes furthest = Lanes{} + reached;
    for (const Shadows& shadows : shadows_) {
      const Lanes from = shadows.first_y * offset.x - shadows.first_x * offset.y;
      const Lanes to = shadows.last_y * offset.x - shadows.last_x * offset.y;
      const auto behind = shadows.front_x * offset.x + shadows.front_y * offset.y > shadows.front_offset;
      furthest = (behind & (from <= reached) & (to > furthest)) ? to : furthest;
    }
    const float next = std::max({furthest[0], furthest[1], furthest[2], furthest[3]});
    if (next == reached) return true;
    reached = next;
  }
  return false;
}

std::vector<Vec2> lit_outline(Vec2 eye, std::span<const Box> blockers, const Box& area) {
  std::vector<Box> near;
  for (const Box& box : blockers) {
    if (box.overlaps(area)) near.push_back({area.nearest_to(box.min), area.nearest_to(box.max)});
  }

  // The outline can bend only at a corner, or where two blockers meet. Look just to each side of those.
  std::vector<std::pair<float, Vec2>> bends;
  const auto look_past = [&](const Box& shape) {
    constexpr float sliver = 1e-4F;
    for (const Vec2 corner : corners(shape)) {
      const Vec2 straight = unit(corner - eye);
      for (const float side : {-sliver, sliver}) {
        const Ray ray{eye, straight + perpendicular(straight) * side};
        float reach = distance_to_edge(ray, area);
        for (const Box& box : near) reach = std::min(reach, first_touch(ray, box).value_or(reach));
        bends.emplace_back(angular_order(ray.direction), ray.at(reach));
      }
    }
  };
  look_past(area);
  for (std::size_t i = 0; i < near.size(); ++i) {
    look_past(near[i]);
    for (const Box& other : std::span(near).first(i)) {
      if (other.overlaps(near[i])) look_past({other.nearest_to(near[i].min), other.nearest_to(near[i].max)});
    }
  }

  std::ranges::stable_sort(bends, {}, &std::pair<float, Vec2>::first);
  std::vector<Vec2> outline;
  outline.reserve(bends.size());
  for (const auto& [order, point] : bends) {
    // Points that do not bend the outline would only make slivers, which show as cracks when it is drawn.
    const std::size_t count = outline.size();
    if (count >= 2 &&
        std::abs(cross(outline[count - 1] - outline[count - 2], unit(point - outline[count - 2]))) < 0.3F &&
        dot(outline[count - 1] - outline[count - 2], point - outline[count - 1]) > -1) {
      outline.pop_back();
    }
    outline.push_back(point);
  }
  return outline;
}

}  // namespace parlor
