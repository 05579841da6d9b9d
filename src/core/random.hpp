#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "core/angle.hpp"
#include "core/geometry.hpp"
#include "core/hash.hpp"

namespace parlor {

/// SplitMix64 with its own distributions; those of <random> differ between standard libraries.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  /// A stream for one purpose of one entity, so that what one entity draws tells nothing about another.
  static constexpr Random stream(std::uint64_t seed, std::string_view purpose, std::uint64_t entity = 0) {
    StateHash hash;
    hash.add(seed, entity);
    for (const char letter : purpose) hash.add(letter);
    // The hash alone can be run backward. Adding the seed again stops a stream from giving the seed away.
    return Random(hash.value() + seed);
  }

  constexpr std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15U); }

  /// From 0 up to, but not including, `count`.
  constexpr std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(((next() >> 32U) * count) >> 32U);
  }
  /// Both ends included.
  constexpr int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  constexpr float between(float low, float high) { return low + (high - low) * fraction(); }
  /// From 0 up to, but not including, 1.
  constexpr float fraction() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }
  constexpr bool chance(float probability) { return fraction() < probability; }
  constexpr Angle angle() { return {static_cast<std::uint16_t>(next() >> 48U)}; }

  Vec2 point_in(const Circle& circle) {
    const float reach = circle.radius * std::sqrt(fraction());
    return circle.centre + angle().direction() * reach;
  }

  template <class T>
  constexpr void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace parlor
