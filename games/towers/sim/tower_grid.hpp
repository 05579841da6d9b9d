#pragma once

#include <optional>
#include <vector>

#include "towers/shared/stats.hpp"

namespace parlor::towers {

/// Which tower stands on each tile, and which have an effect there, so that a hit or a kill costs the same
/// however many towers there are. A tower is given by its index in the scene's list.
class TowerGrid {
 public:
  using Place = std::optional<std::size_t>;

  struct Cell {
    Place standing;
    Place booster;  ///< The one that adds most to the standing one.
    Place bounty_payer;
  };

  /// After any change to the towers. It also sets each one's boost.
  void gather(const Scenario& scenario, Scene& scene);

  /// Empty off the board.
  Cell operator[](TilePos tile) const { return cells_.contains(tile) ? cells_[tile] : Cell{}; }

  /// Calls `visit(tile)` for each tile of the board whose centre is within `reach`.
  void tiles_near(Vec2 centre, float reach, auto visit) const {
    const TileRect area = TileRect::touching(Box::around(centre, reach), tile_px).clipped_to(cells_.bounds());
    for (const TilePos tile : area) {
      if (within(centre_of(tile), centre, reach)) visit(tile);
    }
  }

 private:
  Grid<Cell> cells_;
};

}  // namespace parlor::towers
