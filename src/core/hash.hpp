#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "core/vec2.hpp"

namespace parlor {

/// SplitMix64's finaliser: each input bit flips about half of the output.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

/// A fingerprint of a sequence of values that is the same on every platform.
class StateHash {
 public:
  template <class... Values>
  constexpr void add(const Values&... values) {
    (add_one(values), ...);
  }
  [[nodiscard]] constexpr std::uint64_t value() const { return state_; }

 private:
  template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  constexpr void add_one(Whole value) {
    state_ = scramble(state_ + 1 + static_cast<std::uint64_t>(value));
  }
  constexpr void add_one(float value) { add_one(std::bit_cast<std::uint32_t>(value)); }
  constexpr void add_one(Vec2 value) { add(value.x, value.y); }

  std::uint64_t state_ = 0;
};

}  // namespace parlor
