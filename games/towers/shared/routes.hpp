#pragma once

#include <optional>
#include <string>
#include <vector>

#include "towers/shared/tile.hpp"

namespace parlor::towers {

constexpr std::size_t most_routes = 16;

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
    too_many_routes,
    bad_setting,
    stray_road
  };

  Kind kind = Kind::empty;
  std::optional<TilePos> tile;
  std::string detail;  ///< What was written in the wrong way, or the length or limit that was missed.
};

/// One way from an edge to the castle. Walkers follow its tiles, and fliers a straight line.
struct Route {
  std::size_t entrance = 0;  ///< Entrances are numbered row by row.
  TilePos outside;  ///< The place beyond the edge from which the road comes.
  std::vector<TilePos> tiles;

  [[nodiscard]] Vec2 gate() const { return lerp(centre_of(outside), centre_of(tiles.front()), 0.5F); }
  [[nodiscard]] float length(bool flying) const;
  [[nodiscard]] Vec2 point_at(float travelled, bool flying) const;

  friend bool operator==(const Route&, const Route&) = default;
};

struct Roads {
  /// By entrance, and then by length. If none reaches the castle, the walk that gets furthest.
  std::vector<Route> routes;
  std::vector<Fault> faults;
};

Roads find_routes(const Grid<Tile>& tiles);

}  // namespace parlor::towers
