#include "towers/client/brush.hpp"

#include <algorithm>
#include <bit>

namespace parlor::towers {

namespace {

bool takes_roads(const Grid<Tile>& tiles, TilePos tile) {
  return tiles.contains(tile) && (tiles[tile] == Tile::castle || is_road(tiles[tile]));
}

/// The sides at which a road or the castle is joined to its neighbour.
Sides links_of(const Grid<Tile>& tiles, TilePos tile) {
  const auto meets = [&](TilePos one, TilePos side) {
    return tiles.contains(one) && (tiles[one] == Tile::castle || opens_to(tiles[one], side));
  };
  Sides links = 0;
  for (const TilePos side : compass) {
    if (meets(tile, side) && meets(tile + side, opposite(side))) links |= bit_of(side);
  }
  return links;
}

/// The sides at which a road comes in from beyond the board.
Sides entrances_of(const Grid<Tile>& tiles, TilePos tile) {
  Sides sides = 0;
  for (const TilePos side : compass) {
    if (opens_to(tiles[tile], side) && !tiles.contains(tile + side)) sides |= bit_of(side);
  }
  return sides;
}

/// A loose end leads off the board if it can, and otherwise straight on.
void shape_road(Grid<Tile>& tiles, TilePos tile, Sides sides) {
  if (!is_road(tiles[tile])) return;
  const auto leads_off = [&](TilePos side) { return !tiles.contains(tile + side); };
  const auto edge = std::ranges::find_if(compass, leads_off);
  if (sides == 0) sides = bit_of(edge != compass.end() ? opposite(*edge) : west);
  if (std::popcount(sides) == 1) {
    const TilePos only = *std::ranges::find(compass, sides, bit_of);
    sides |=
        bit_of(edge == compass.end() || leads_off(opposite(only)) || *edge == only ? opposite(only) : *edge);
  }
  tiles[tile] = road_with(sides);
}

/// Opens the two to each other. One that is whole already becomes a fork or a crossing.
void join(Grid<Tile>& tiles, TilePos tile, TilePos side) {
  const auto open = [&](TilePos one, TilePos toward, Sides links) {
    // An end at the edge is a way in only once the road does not go on along the edge.
    const bool is_whole = std::popcount(links) > 1 || (links != 0 && one != tile + side);
    shape_road(tiles, one, links | bit_of(toward) | (is_whole ? entrances_of(tiles, one) : 0));
  };
  const Sides own = links_of(tiles, tile);
  const Sides other = links_of(tiles, tile + side);
  open(tile, side, own);
  open(tile + side, opposite(side), other);
}

/// Takes a tile away. A fork or a crossing beside it loses that arm.
void clear(Grid<Tile>& tiles, TilePos tile) {
  const Sides links = links_of(tiles, tile);
  tiles[tile] = Tile::grass;
  for (const TilePos side : compass) {
    if ((links & bit_of(side)) == 0) continue;
    const Sides left = openings(tiles[tile + side]) & ~bit_of(opposite(side));
    if (std::popcount(left) > 1) tiles[tile + side] = road_with(left);
  }
}

void lay(Grid<Tile>& tiles, TilePos tile, Tile brush, TilePos previous) {
  const auto behind = std::ranges::find(compass, previous - tile);
  const bool continues = behind != compass.end() && takes_roads(tiles, previous);
  if (is_road(brush) && is_road(tiles[tile])) return continues ? join(tiles, tile, *behind) : void();

  clear(tiles, tile);
  const int most_links = is_road(brush) ? 2 : brush == Tile::castle ? 4 : 0;
  Sides joined = 0;
  const auto link = [&](TilePos side) {
    joined |= bit_of(side);
    shape_road(tiles, tile + side,
               links_of(tiles, tile + side) | bit_of(opposite(side)) |
                   (std::popcount(openings(tiles[tile + side])) > 2 ? entrances_of(tiles, tile + side) : 0));
  };
  if (continues && is_road(brush)) link(*behind);
  for (const TilePos side : compass) {
    const TilePos neighbour = tile + side;
    if (std::popcount(joined) >= most_links || (joined & bit_of(side)) != 0 || !takes_roads(tiles, neighbour))
      continue;
    int links = std::popcount(links_of(tiles, neighbour));
    // A road that begins beside an entrance leaves it be.
    if (links == 1 && is_road(brush) && entrances_of(tiles, neighbour) != 0) ++links;
    // A road joins the castle in passing only if no other does.
    if (links < (tiles[neighbour] == Tile::castle ? 1 : 2)) link(side);
  }
  tiles[tile] = brush;
  shape_road(tiles, tile, joined);
}

}  // namespace

Map paint(const Map& map, TilePos tile, Tile brush, TilePos previous) {
  Grid<Tile> tiles = map.tiles();
  if (!tiles.contains(tile)) return map;
  for (const TilePos other : tiles.bounds()) {
    if (brush == Tile::castle && tiles[other] == Tile::castle) tiles[other] = Tile::grass;
  }
  // A stroke of road that runs into the castle ends there.
  if (const auto behind = std::ranges::find(compass, previous - tile);
      is_road(brush) && tiles[tile] == Tile::castle && behind != compass.end() &&
      takes_roads(tiles, previous)) {
    join(tiles, tile, *behind);
  } else {
    lay(tiles, tile, brush, previous);
  }
  return {map.title(), std::move(tiles), map.settings()};
}

Map resize(const Map& map, int columns, int rows) {
  Grid<Tile> tiles(std::clamp(columns, 1, longest_side), std::clamp(rows, 1, longest_side));
  for (const TilePos tile : tiles.bounds().clipped_to(map.tiles().bounds())) tiles[tile] = map.tiles()[tile];
  return {map.title(), std::move(tiles), map.settings()};
}

}  // namespace parlor::towers
