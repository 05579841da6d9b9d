// Each `code_` function describes a layout once, for both a BitWriter and a BitReader. Codec 2 is codec 1
// with more fields, so one description serves both.

#pragma once

#include "core/bit_stream.hpp"
#include "towers/shared/scene.hpp"

namespace parlor::towers {

void code_numbers(auto& stream, auto&... values) { (stream.number(values, 2), ...); }

/// Refuses what is above the limit, so that sums and products of a few stay within an int.
template <class Stream>
void code_up_to(Stream& stream, int limit, auto&... values) {
  (stream.number(values, 0), ...);
  if constexpr (is_reader<Stream>) {
    if (((values < 0 || values > limit) || ...)) stream.fail();
  }
}

void code_amounts(auto& stream, auto&... values) { code_up_to(stream, largest_amount, values...); }
void code_percentages(auto& stream, auto&... values) { code_up_to(stream, 1000, values...); }
void code_flags(auto& stream, auto&... values) { (stream.flag(values), ...); }

/// Refuses what is no length on any map, such as a NaN.
template <class Stream>
void code_lengths(Stream& stream, auto&... values) {
  (stream.real(values), ...);
  if constexpr (is_reader<Stream>) {
    constexpr float furthest = 2 * longest_side * longest_side * tile_px;
    if (!((values >= 0 && values <= furthest) && ...)) stream.fail();
  }
}

void code_tile(auto& stream, auto& tile) {
  stream.below(tile.x, longest_side);
  stream.below(tile.y, longest_side);
}

/// To the nearest px, for what is only drawn.
template <class Stream>
void code_rough_point(Stream& stream, FieldFor<Stream, Vec2>& point) {
  for (auto* value : {&point.x, &point.y}) {
    int whole = std::max(0, round_to_int(*value));
    stream.number(whole, 9);
    if constexpr (is_reader<Stream>) *value = static_cast<float>(whole);
  }
}

/// A flag, and then the value by `code` if there is one.
template <class Stream>
void code_optional(Stream& stream, auto& value, const auto& code) {
  bool exists = value.has_value();
  if (!stream.flag(exists)) return;
  if constexpr (is_reader<Stream>) value.emplace();
  code(*value);
}

}  // namespace parlor::towers
