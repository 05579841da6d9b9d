// The editor's changes to a map.

#pragma once

#include "towers/shared/map.hpp"

namespace parlor::towers {

/// Any road stands for all of them: the new one takes the shape that joins it to loose ends beside it,
/// first of all to `previous`, where the stroke comes from. A stroke that leaves or meets a road makes a
/// fork, and one that goes on across it a crossing. A new castle takes the place of the old.
Map paint(const Map& map, TilePos tile, Tile brush, TilePos previous);

/// Cut or filled with grass at the right and the bottom.
Map resize(const Map& map, int columns, int rows);

}  // namespace parlor::towers
