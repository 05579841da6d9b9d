// Walks the hero somewhere, an order at a time, by what the hero knows.

#pragma once

#include "dungeon/sim/snapshot.hpp"
#include "dungeon/sim/turn.hpp"

namespace parlor::dungeon {

using Way = std::vector<TilePos>;  ///< Last step first.

/// Over floor that has been seen.
template <class IsGoal>
Way known_way(const Snapshot& snapshot, IsGoal is_goal) {
  const auto is_open = [&](TilePos cell) { return snapshot.is_known_floor(cell); };
  return way_to_nearest(snapshot.bounds(), snapshot.hero().cell, is_open, is_goal);
}

/// The next thing to do to get into a neighbouring cell: turn, break or open what is there, or step.
Order order_to_enter(const Snapshot& snapshot, TilePos next);
/// Toward the nearest chest, item or unseen place. Nothing if there is none.
std::optional<Order> order_to_explore(const Snapshot& snapshot);
/// Toward the stairs, if they are open and known, and the hero is not on them.
std::optional<Order> order_to_stairs(const Snapshot& snapshot);

class AutoTravel {
 public:
  /// For `Verb::Travel` or `Verb::Explore`.
  void begin(const Order& journey, int turn) {
    journey_ = journey;
    first_turn_ = turn;
  }
  void stop() { journey_.reset(); }
  [[nodiscard]] bool is_leading() const { return journey_.has_value(); }

  /// With an enemy in sight, exploring stops, and travel takes only its first turn. It tells why it stops.
  std::optional<Order> next(World& world);

 private:
  std::optional<Order> travel(World& world, const Snapshot& snapshot);

  std::optional<Order> journey_;
  int first_turn_ = 0;
};

}  // namespace parlor::dungeon
