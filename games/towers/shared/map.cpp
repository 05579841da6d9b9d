// A road tile is open at exactly two sides, so a road never forks: the route is found by walking in from
// where it leaves the board, and cannot come round to a tile twice.

#include "towers/shared/map.hpp"

#include <algorithm>
#include <utility>

namespace parlor::towers {

namespace {

struct Walk {
  TilePos outside;
  std::vector<TilePos> tiles;
  std::optional<TilePos> broken_at;
};

Walk walk_in(const Grid<Tile>& tiles, TilePos entrance, TilePos from_side) {
  Walk walk{.outside = entrance + from_side};
  for (TilePos here = entrance;;) {
    walk.tiles.push_back(here);
    if (tiles[here] == Tile::castle) return walk;
    const auto [one, other] = openings(tiles[here]);
    const TilePos onward = one == from_side ? other : one;
    const TilePos next = here + onward;
    from_side = opposite(onward);
    if (!tiles.contains(next) || (tiles[next] != Tile::castle && !opens_to(tiles[next], from_side))) {
      walk.broken_at = tiles.contains(next) ? next : here;
      return walk;
    }
    here = next;
  }
}

/// One from each open end at an edge.
std::vector<Walk> walks_in(const Grid<Tile>& tiles) {
  std::vector<Walk> walks;
  for (const TilePos tile : tiles.bounds()) {
    for (const TilePos side : compass) {
      if (opens_to(tiles[tile], side) && !tiles.contains(tile + side))
        walks.push_back(walk_in(tiles, tile, side));
    }
  }
  return walks;
}

std::optional<TilePos> outermost_road(const Grid<Tile>& tiles) {
  const auto depth = [&](TilePos tile) {
    return std::min({tile.x, tile.y, tiles.width() - 1 - tile.x, tiles.height() - 1 - tile.y});
  };
  std::optional<TilePos> outermost;
  for (const TilePos tile : tiles.bounds()) {
    if (is_road(tiles[tile]) && (!outermost || depth(tile) < depth(*outermost))) outermost = tile;
  }
  return outermost;
}

}  // namespace

Map::Map(std::string title, Grid<Tile> tiles) : title_(std::move(title)), tiles_(std::move(tiles)) {
  const bool has_castle = find_castle();
  find_route();
  if (has_castle && faults_.empty()) find_strays();
}

bool Map::find_castle() {
  bool found = false;
  for (const TilePos tile : tiles_.bounds()) {
    if (tiles_[tile] == Tile::castle && std::exchange(found, true))
      faults_.push_back({Fault::Kind::second_castle, tile});
  }
  if (!found) faults_.push_back({Fault::Kind::no_castle});
  return found;
}

void Map::find_route() {
  std::vector<Walk> walks = walks_in(tiles_);
  if (walks.empty()) return faults_.push_back({Fault::Kind::no_entrance, outermost_road(tiles_)});
  // Of several ways in, the one that gets furthest is the one that was meant.
  const auto merit = [](const Walk& walk) { return std::pair(!walk.broken_at, walk.tiles.size()); };
  const Walk& best = *std::ranges::max_element(walks, {}, merit);
  route_ = best.tiles;
  outside_ = best.outside;
  if (best.broken_at) return faults_.push_back({Fault::Kind::broken_road, best.broken_at});

  // Another way in is only scenery, unless it leads to the route: then enemies were meant to take it.
  for (const Walk& other : walks) {
    if (&other == &best) continue;
    if (!other.broken_at) {
      if (other.tiles.back() == route_.back())
        faults_.push_back({Fault::Kind::second_road, other.tiles.front()});
    } else if (std::ranges::find(route_, *other.broken_at) != route_.end()) {
      faults_.push_back({Fault::Kind::broken_road, other.broken_at});
    }
  }
}

void Map::find_strays() {
  Grid<bool> known(tiles_.width(), tiles_.height());
  for (const TilePos tile : route_) known[tile] = true;
  for (const TilePos first : tiles_.bounds()) {
    if (!is_road(tiles_[first]) || known[first]) continue;
    warnings_.push_back({Fault::Kind::stray_road, first});
    for (std::vector pending{first}; !pending.empty();) {
      const TilePos tile = pending.back();
      pending.pop_back();
      if (!tiles_.contains(tile) || !is_road(tiles_[tile]) || known[tile]) continue;
      known[tile] = true;
      for (const TilePos side : compass) pending.push_back(tile + side);
    }
  }
}

float Map::length(bool flying) const {
  return flying ? distance(gate(), castle()) : (static_cast<float>(route_.size()) - 0.5F) * tile_px;
}

Vec2 Map::point_at(float travelled, bool flying) const {
  const float whole = length(flying);
  if (travelled >= whole) return castle();
  if (flying) return lerp(gate(), castle(), travelled / whole);
  const float from_outside = travelled + tile_px / 2.0F;
  const int leg = std::min(static_cast<int>(from_outside) / tile_px, static_cast<int>(route_.size()) - 1);
  const Vec2 from = centre_of(leg == 0 ? outside_ : route_[leg - 1]);
  const Vec2 heading = (centre_of(route_[leg]) - from) / tile_px;
  return from + heading * (from_outside - static_cast<float>(leg * tile_px));
}

}  // namespace parlor::towers
