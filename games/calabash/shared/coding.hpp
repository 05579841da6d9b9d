// Small values on a bit stream. Each function writes or reads, as the stream does: see core/bit_stream.hpp.

#pragma once

#include <concepts>

#include "calabash/shared/field.hpp"
#include "core/bit_stream.hpp"

namespace parlor::calabash {

/// `T`, constant for a writer and not for a reader.
template <class Given, class T>
concept Like = std::same_as<std::remove_const_t<Given>, T>;

void code_cell(auto& stream, Like<TilePos> auto& cell) {
  stream.below(cell.x, field.width());
  stream.below(cell.y, field.height());
}

/// A snapped length, which may reach as far beyond the field as a skill does.
void code_length(auto& stream, Like<float> auto& length) {
  constexpr int bias = 1024;
  int parts = round_to_int(length * parts_per_cell) + bias;
  stream.bits(parts, 12);
  if constexpr (is_reader<decltype(stream)>) {
    length = static_cast<float>(parts - bias) / parts_per_cell;
  }
}

void code_point(auto& stream, Like<Vec2> auto& point) {
  code_length(stream, point.x);
  code_length(stream, point.y);
}

}  // namespace parlor::calabash
