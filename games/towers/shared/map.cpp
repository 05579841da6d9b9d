#include "towers/shared/map.hpp"

#include <algorithm>
#include <utility>

namespace parlor::towers {

Map::Map(std::string title, Grid<Tile> tiles, MapSettings settings)
    : title_(std::move(title)),
      tiles_(std::move(tiles)),
      settings_(std::move(settings)),
      roads_(find_routes(tiles_)) {
  check_castle();
  if (faults().empty()) find_strays();
}

void Map::check_castle() {
  std::vector<Fault> found;
  bool has_castle = false;
  for (const TilePos tile : tiles_.bounds()) {
    if (tiles_[tile] == Tile::castle && std::exchange(has_castle, true))
      found.push_back({Fault::Kind::second_castle, tile});
  }
  if (!has_castle) found.push_back({Fault::Kind::no_castle});
  roads_.faults.insert(roads_.faults.begin(), found.begin(), found.end());
}

void Map::find_strays() {
  Grid<bool> known(tiles_.width(), tiles_.height());
  for (const Route& route : routes()) {
    for (const TilePos tile : route.tiles) known[tile] = true;
  }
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

std::span<const Route> Map::routes_from(std::size_t entrance) const {
  const auto found = std::ranges::equal_range(routes(), entrance, {}, &Route::entrance);
  return {found.begin(), found.end()};
}

Vec2 Map::nearest_road(Vec2 point) const {
  Vec2 nearest = castle();
  for (const Route& route : routes()) {
    Vec2 from = centre_of(route.tiles.front());
    for (const TilePos tile : route.tiles) {
      const Vec2 to = centre_of(tile);
      const Vec2 candidate = Box::spanning(std::exchange(from, to), to).nearest_to(point);
      if (length_squared(candidate - point) < length_squared(nearest - point)) nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace parlor::towers
