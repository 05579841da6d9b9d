#pragma once

#include "dungeon/sim/auto_travel.hpp"

namespace parlor::dungeon {

/// Plays a lone hero under Classic's rules. A priority list, of which it follows the first that applies: use
/// or drop an item, dodge a heavy blow, attack, chase the last enemy seen, explore, take the stairs, search
/// the floor again.
class Bot {
 public:
  Order next(const Snapshot& snapshot);

 private:
  std::optional<Order> hunt(const Snapshot& snapshot);
  Order search(const Snapshot& snapshot);

  std::optional<TilePos> last_enemy_cell_;
  CellSet searched_;
  int floor_ = 0;
  int dodged_at_ = -2;
};

}  // namespace parlor::dungeon
