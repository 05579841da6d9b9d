// Walks the hero somewhere, an order at a time, by what the hero knows.

#pragma once

#include "dungeon/sim/snapshot.hpp"
#include "dungeon/sim/turn.hpp"

namespace parlor::dungeon {

using Way = std::vector<TilePos>;  ///< Last step first.

/// A shortest way to the nearest goal, over floor that has been seen. It is empty if there is none.
Way known_way(const Snapshot& snapshot, auto is_goal) {
  struct SearchNode {
    TilePos cell;
    std::size_t previous;
  };
  CellSet met(snapshot.bounds());
  met.add(snapshot.hero().cell);
  std::vector<SearchNode> queue{{snapshot.hero().cell, 0}};
  for (std::size_t at = 0; at < queue.size(); ++at) {
    if (at > 0 && is_goal(queue[at].cell)) {
      Way way;
      for (std::size_t back = at; back > 0; back = queue[back].previous) way.push_back(queue[back].cell);
      return way;
    }
    for (const Facing facing : facings) {
      const TilePos next = queue[at].cell + ahead(facing);
      if (met.add(next) && snapshot.is_known_floor(next)) queue.push_back({next, at});
    }
  }
  return {};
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
