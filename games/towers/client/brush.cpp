#include "towers/client/brush.hpp"

#include <algorithm>

namespace parlor::towers {

namespace {

using Sides = std::vector<TilePos>;

/// The sides at which a road or the castle is joined to its neighbour.
Sides links_of(const Grid<Tile>& tiles, TilePos tile) {
  const auto meets = [&](TilePos one, TilePos side) {
    return tiles.contains(one) && (tiles[one] == Tile::castle || opens_to(tiles[one], side));
  };
  Sides links;
  for (const TilePos side : compass) {
    if (meets(tile, side) && meets(tile + side, opposite(side))) links.push_back(side);
  }
  return links;
}

std::size_t most_links(Tile tile) { return is_road(tile) ? 2 : tile == Tile::castle ? 1 : 0; }

/// A loose end leads off the board if it can, and otherwise straight on.
void shape_road(Grid<Tile>& tiles, TilePos tile, Sides sides) {
  const auto leads_off = [&](TilePos side) { return !tiles.contains(tile + side); };
  const auto edge = std::ranges::find_if(compass, leads_off);
  if (sides.empty()) sides.push_back(edge != compass.end() ? opposite(*edge) : west);
  if (sides.size() == 1)
    sides.push_back(edge == compass.end() || leads_off(opposite(sides[0])) || *edge == sides[0]
                        ? opposite(sides[0])
                        : *edge);
  for (int number = 0; number < tile_kinds; ++number) {
    const auto road = static_cast<Tile>(number);
    if (opens_to(road, sides[0]) && opens_to(road, sides[1])) tiles[tile] = road;
  }
}

void lay(Grid<Tile>& tiles, TilePos tile, Tile brush, TilePos previous) {
  auto sides = compass;
  if (const auto behind = std::ranges::find(sides, previous - tile); behind != sides.end())
    std::iter_swap(sides.begin(), behind);

  tiles[tile] = Tile::grass;
  Sides joined;
  for (const TilePos side : sides) {
    const TilePos neighbour = tile + side;
    if (joined.size() == most_links(brush) || !tiles.contains(neighbour)) continue;
    Sides links = links_of(tiles, neighbour);
    if (links.size() >= most_links(tiles[neighbour])) continue;
    joined.push_back(side);
    links.push_back(opposite(side));
    if (is_road(tiles[neighbour])) shape_road(tiles, neighbour, links);
  }
  tiles[tile] = brush;
  if (is_road(brush)) shape_road(tiles, tile, joined);
}

}  // namespace

Map paint(const Map& map, TilePos tile, Tile brush, TilePos previous) {
  Grid<Tile> tiles = map.tiles();
  if (!tiles.contains(tile)) return map;
  for (const TilePos other : tiles.bounds()) {
    if (brush == Tile::castle && tiles[other] == Tile::castle) tiles[other] = Tile::grass;
  }
  lay(tiles, tile, brush, previous);
  return {map.title(), std::move(tiles)};
}

Map resize(const Map& map, int columns, int rows) {
  Grid<Tile> tiles(std::clamp(columns, 1, longest_side), std::clamp(rows, 1, longest_side));
  for (const TilePos tile : tiles.bounds().clipped_to(map.tiles().bounds())) tiles[tile] = map.tiles()[tile];
  return {map.title(), std::move(tiles)};
}

}  // namespace parlor::towers
