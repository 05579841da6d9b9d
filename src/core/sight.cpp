// 2D visibility by shadow casting: each box hides a wedge behind it. A target is tested against a shadow by
// three signed distances: to the wedge's two edges, and to its front. Nearly every target is either clear of
// all shadows at its centre or wholly inside one, and one pass over four shadows and eight targets at a time
// settles both. For the rest, each shadow covers an interval across the target's width, and the target shows
// if the intervals leave a gap.

#include "core/sight.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

#include "core/select.hpp"

namespace parlor {

namespace {

/// Two groups of four. Without AVX2 the compiler does one after the other.
using WideLanes = float __attribute__((ext_vector_type(8)));
using WideMask = std::int32_t __attribute__((ext_vector_type(8)));
using Flags8 = bool __attribute__((ext_vector_type(8)));
/// `Lanes`, with swizzles.
using Four = float __attribute__((ext_vector_type(4)));

#ifdef __x86_64__
const bool has_avx2 = (__builtin_cpu_init(), __builtin_cpu_supports("avx2"));
#endif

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

[[gnu::always_inline]] inline Sight::Verdicts Sight::classify(const DiscBatch& targets, std::uint64_t wanted,
                                                              float margin) const {
  // The answers are gathered as bits, so that no test waits for a branch on the last.
  Verdicts verdicts;
  std::uint64_t eights = wanted | wanted >> 1U;
  eights |= eights >> 2U;
  eights = (eights | eights >> 4U) & 0x0101'0101'0101'0101;
  for (; eights != 0; eights &= eights - 1) {
    const int first = std::countr_zero(eights);
    const std::size_t group = first / lane_count;
    const auto eight_of = [group](const auto& field) { return &field[group]; };
    WideLanes x;
    WideLanes y;
    WideLanes radius;
    std::memcpy(&x, eight_of(targets.x), sizeof x);
    std::memcpy(&y, eight_of(targets.y), sizeof y);
    std::memcpy(&radius, eight_of(targets.radius), sizeof radius);
    x -= eye_.x;
    y -= eye_.y;
    // How far each is inside the sides of a shadow. Negative if it is lit.
    WideLanes deepest = WideLanes{} - 1;
    for (const Shadows& four : shadows_) {
      const auto shadow = [](Lanes lanes) { return std::bit_cast<Four>(lanes); };
      // Rotating the points through the lanes tests each against each shadow.
#pragma unroll
      for (std::size_t turn = 0; turn < lane_count; ++turn) {
        const WideLanes inside_first =
            shadow(four.first_x).s01230123 * y - shadow(four.first_y).s01230123 * x;
        const WideLanes inside_last = shadow(four.last_y).s01230123 * x - shadow(four.last_x).s01230123 * y;
        const WideMask in_front = shadow(four.front_x).s01230123 * x + shadow(four.front_y).s01230123 * y <=
                                  shadow(four.front_offset).s01230123;
        // All bits set is not a number, which is never the deeper.
        const WideLanes inside = inside_first < inside_last ? inside_first : inside_last;
        const auto depth = __builtin_bit_cast(WideLanes, __builtin_bit_cast(WideMask, inside) | in_front);
        deepest = (depth > deepest ? depth : deepest).s12305674;
        x = x.s12305674;
        y = y.s12305674;
      }
    }
    verdicts.shown |=
        std::uint64_t{__builtin_bit_cast(std::uint8_t, __builtin_convertvector(deepest < 0, Flags8))}
        << first;
    verdicts.not_deep |= std::uint64_t{__builtin_bit_cast(
                             std::uint8_t, __builtin_convertvector(deepest < radius + margin, Flags8))}
                         << first;
  }
  return verdicts;
}

bool Sight::sees(const Circle& target) const {
  DiscBatch one;
  one.hold_only(target);
  return sees_among(one, 1, 0) != 0;
}

std::uint64_t Sight::sees_among(const DiscBatch& targets, std::uint64_t wanted, float margin) const {
#ifdef __x86_64__
  const auto with_avx2 = [&] [[gnu::target("avx2")]] () { return classify(targets, wanted, margin); };
  auto [shown, not_deep] = has_avx2 ? with_avx2() : classify(targets, wanted, margin);
#else
  auto [shown, not_deep] = classify(targets, wanted, margin);
#endif
  for_each_bit(not_deep & ~shown & wanted, [&, &seen = shown](int i) {
    const Circle target = targets[i];
    seen |= std::uint64_t{shows_between_shadows(target.centre - eye_, target.radius + margin)} << i;
  });
  return shown & wanted;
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
