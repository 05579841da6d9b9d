#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/grid.hpp"

namespace parlor::towers {

constexpr int tile_px = 80;
constexpr int longest_side = 64;

/// The numbers are those of a map file. A road is named for the two sides at which it is open.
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
  log
};
constexpr int tile_kinds = 13;

constexpr TilePos north{0, -1};
constexpr TilePos south{0, 1};
constexpr TilePos west{-1, 0};
constexpr TilePos east{1, 0};
constexpr std::array compass{west, east, north, south};

constexpr TilePos opposite(TilePos side) { return TilePos{} - side; }
constexpr bool is_road(Tile tile) { return tile > Tile::grass && tile < Tile::castle; }

constexpr std::array<TilePos, 2> openings(Tile road) {
  constexpr std::array<std::array<TilePos, 2>, 6> sides{
      {{north, west}, {north, east}, {west, east}, {south, west}, {south, east}, {north, south}}};
  return sides[static_cast<std::size_t>(road) - 1];
}

constexpr bool opens_to(Tile tile, TilePos side) {
  return is_road(tile) && (openings(tile)[0] == side || openings(tile)[1] == side);
}

constexpr Vec2 centre_of(TilePos tile) {
  return Vec2{static_cast<float>(tile.x) + 0.5F, static_cast<float>(tile.y) + 0.5F} * tile_px;
}

/// Why a map cannot be played or, for a stray road, what may be a mistake.
struct Fault {
  enum class Kind : std::uint8_t {
    empty,
    too_long,
    too_large,
    ragged_row,
    empty_cell,
    unknown_number,
    no_castle,
    second_castle,
    no_entrance,
    broken_road,
    second_road,
    stray_road
  };

  Kind kind = Kind::empty;
  std::optional<TilePos> tile;
  std::string detail;  ///< What was written in place of a number, or the length or limit that was missed.
};

/// The tiles, and the route that their road makes.
class Map {
 public:
  Map() = default;
  Map(std::string title, Grid<Tile> tiles);

  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] const Grid<Tile>& tiles() const { return tiles_; }
  [[nodiscard]] const std::vector<Fault>& faults() const { return faults_; }
  /// The first tile of each stretch of road that no enemy takes. These do not stop play.
  [[nodiscard]] const std::vector<Fault>& warnings() const { return warnings_; }
  /// From the edge to the castle, or for as far as a broken road goes.
  [[nodiscard]] const std::vector<TilePos>& route() const { return route_; }

  // The rest are for a map without faults. Walkers follow the road, and fliers a straight line.

  [[nodiscard]] Vec2 gate() const { return lerp(centre_of(outside_), centre_of(route_.front()), 0.5F); }
  [[nodiscard]] Vec2 castle() const { return centre_of(route_.back()); }
  [[nodiscard]] float length(bool flying) const;
  [[nodiscard]] Vec2 point_at(float travelled, bool flying) const;

 private:
  [[nodiscard]] bool find_castle();
  void find_route();
  void find_strays();

  std::string title_;
  Grid<Tile> tiles_;
  std::vector<Fault> faults_;
  std::vector<Fault> warnings_;
  std::vector<TilePos> route_;
  TilePos outside_;  ///< The place beyond the edge from which the road comes.
};

}  // namespace parlor::towers
