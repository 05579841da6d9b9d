#pragma once

#include <array>
#include <cstdint>

#include "core/grid.hpp"
#include "core/id.hpp"

namespace parlor::towers {

constexpr int tile_px = 80;
constexpr int longest_side = 64;

/// The numbers are those of a map file. A bend or a straight is named for the two sides at which it is open,
/// and a fork for the side at which it leaves a straight.
enum class Tile : std::uint8_t {
  grass,
  north_west,
  north_east,
  west_east,
  south_west,
  south_east,
  north_south,
  castle,
  rock,
  well,
  house,
  bush,
  log,
  fork_north,
  fork_south,
  fork_west,
  fork_east,
  crossing,
  water,
  hill,
  keg,
  geyser,
  totem
};
constexpr int tile_kinds = 23;
constexpr std::size_t device_kinds = 3;

constexpr TilePos north{0, -1};
constexpr TilePos south{0, 1};
constexpr TilePos west{-1, 0};
constexpr TilePos east{1, 0};
constexpr std::array compass{west, east, north, south};

constexpr TilePos opposite(TilePos side) { return TilePos{} - side; }

/// A set of a tile's sides, with one bit for each.
using Sides = unsigned;

constexpr Sides bit_of(TilePos side) { return side == west ? 1 : side == east ? 2 : side == north ? 4 : 8; }

constexpr Sides openings(Tile tile) {
  constexpr Sides across = bit_of(west) | bit_of(east);
  constexpr Sides down = bit_of(north) | bit_of(south);
  switch (tile) {
    case Tile::north_west: return bit_of(north) | bit_of(west);
    case Tile::north_east: return bit_of(north) | bit_of(east);
    case Tile::west_east: return across;
    case Tile::south_west: return bit_of(south) | bit_of(west);
    case Tile::south_east: return bit_of(south) | bit_of(east);
    case Tile::north_south: return down;
    case Tile::fork_north: return across | bit_of(north);
    case Tile::fork_south: return across | bit_of(south);
    case Tile::fork_west: return down | bit_of(west);
    case Tile::fork_east: return down | bit_of(east);
    case Tile::crossing: return across | down;
    default: return 0;
  }
}

/// The road that is open at just these sides, of which there must be two or more.
constexpr Tile road_with(Sides sides) {
  for (int number = 0; number < tile_kinds; ++number) {
    if (openings(static_cast<Tile>(number)) == sides) return static_cast<Tile>(number);
  }
  return Tile::grass;
}

constexpr bool is_road(Tile tile) { return openings(tile) != 0; }
constexpr bool opens_to(Tile tile, TilePos side) { return (openings(tile) & bit_of(side)) != 0; }
/// Whether a walker that comes in at one side may leave at the other. Nobody turns at a crossing.
constexpr bool connects(Tile tile, TilePos one, TilePos other) {
  return one != other && opens_to(tile, one) && opens_to(tile, other) &&
         (tile != Tile::crossing || other == opposite(one));
}
constexpr bool is_buildable(Tile tile) { return tile == Tile::grass || tile == Tile::hill; }
constexpr bool is_device(Tile tile) { return tile >= Tile::keg; }
constexpr std::size_t device_number(Tile tile) { return index(tile) - index(Tile::keg); }

constexpr Vec2 centre_of(TilePos tile) {
  return Vec2{static_cast<float>(tile.x) + 0.5F, static_cast<float>(tile.y) + 0.5F} * tile_px;
}

}  // namespace parlor::towers
