#pragma once

#include "core/random.hpp"
#include "dungeon/sim/generator.hpp"

namespace parlor::dungeon {

/// A room with one way in, which is shut by the cell `door`.
struct Annex {
  TileRect area;  ///< Of a set piece's size.
  TilePos door;
};

/// The shape of one of Modern's floors, before anything is put in it.
struct FloorPlan {
  CellSet open;
  Grid<Ground> ground;
  std::vector<TileRect> rooms;  ///< Nearest the start first. The centre of each is plain floor.
  std::vector<Annex> annexes;  ///< Farthest from the start first. There is at least one.
};

/// `cells` is the length of its side.
FloorPlan lay_out(Layout layout, int cells, std::size_t annexes_wanted, Random& random);

}  // namespace parlor::dungeon
