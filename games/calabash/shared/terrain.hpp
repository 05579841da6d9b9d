#pragma once

#include <optional>

#include "calabash/shared/field.hpp"

namespace parlor::calabash {

enum class Tile : std::uint8_t {
  ground,
  cover,  ///< Stops steps and shots.
  brush,  ///< Conceals whoever is in it.
  water,
  lava,
  crate,  ///< Cover that a shot cracks, and a skill breaks.
  peach,  ///< A tree in fruit.
  cracked_crate,
  rubble,
  bare_tree,
};
constexpr std::size_t tile_count = 10;
/// The letters of an arena's rows, for the first tiles.
constexpr std::string_view tile_letters = ".#b~^op";

constexpr bool is_crate(Tile tile) { return tile == Tile::crate || tile == Tile::cracked_crate; }
constexpr bool is_solid(Tile tile) { return tile == Tile::cover || is_crate(tile); }

struct Terrain {
  std::array<Tile, cell_count> tiles{};

  Tile& operator[](TilePos cell) { return tiles[cell_number(cell)]; }
  /// There is ground all round the field.
  Tile operator[](TilePos cell) const {
    return field.contains(cell) ? tiles[cell_number(cell)] : Tile::ground;
  }

  struct Obstacle {
    TilePos cell;
    float distance = 0;
  };
  /// The first tile along the ray of which `stops` is true.
  [[nodiscard]] std::optional<Obstacle> first_along(const Ray& ray, float range, auto stops) const {
    std::optional<Obstacle> found;
    walk_tiles(ray, range, 1, [&](TilePos cell, float entered) {
      if (stops((*this)[cell])) found = Obstacle{cell, entered};
      return !found;
    });
    return found;
  }
  /// Crates do not count, since shooting clears them.
  [[nodiscard]] bool has_line_of_fire(Vec2 from, Vec2 to) const {
    return !first_along({from, unit(to - from)}, distance(from, to),
                        [](Tile tile) { return tile == Tile::cover; });
  }

  friend bool operator==(const Terrain&, const Terrain&) = default;
};

}  // namespace parlor::calabash
