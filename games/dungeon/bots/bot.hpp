#pragma once

#include "dungeon/sim/guide.hpp"

namespace parlor::dungeon {

/// Plays as a sensible beginner does: it wears the best that it finds, eats when it is hurt, steps out from
/// under heavy blows, fights what it meets, and explores each floor before it leaves.
class Bot {
 public:
  Order next(const World& world);

 private:
  std::optional<Order> hunt(const World& world, const Snapshot& snapshot);
  Order search(const World& world);

  std::optional<TilePos> quarry_;  ///< Where an enemy was last seen.
  CellSet searched_;
  int floor_ = 0;
  int dodged_at_ = -2;
};

}  // namespace parlor::dungeon
