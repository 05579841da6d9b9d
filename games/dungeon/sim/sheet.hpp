// The game's own tileset, painted from data/sprites.txt.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"

namespace parlor::dungeon {

/// The sheet's sprites count from 1, as their gids do in a map. The top bits are Tiled's flips.
enum class PictureId : std::uint32_t { none = 0 };

struct Sheet {
  static constexpr int tile = 16;
  static constexpr int columns = 16;

  std::vector<std::string> names;
  Buffer rgba;

  [[nodiscard]] int rows() const { return (static_cast<int>(names.size()) + columns - 1) / columns; }
};

const Sheet& sheet();
constexpr PictureId sprite_at(std::size_t place) { return static_cast<PictureId>(place + 1); }
PictureId sprite_named(std::string_view name);

}  // namespace parlor::dungeon
