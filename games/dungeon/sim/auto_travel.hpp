// Walks the hero somewhere, an order at a time, by what the hero knows.

#pragma once

#include <functional>

#include "dungeon/sim/snapshot.hpp"
#include "dungeon/sim/turn.hpp"

namespace parlor::dungeon {

using Way = std::vector<TilePos>;  ///< Last step first.

/// A shortest way to the nearest goal, over floor that has been seen, by breadth-first search. It takes a
/// risky cell only if there is no other way, and is empty if there is none.
Way known_way(const Snapshot& snapshot, auto is_goal) {
  struct SearchNode {
    TilePos cell;
    std::size_t previous;
  };
  CellSet met(snapshot.bounds());
  met.add(snapshot.hero().cell);
  std::vector<SearchNode> queue{{snapshot.hero().cell, 0}};
  std::vector<SearchNode> risky;
  for (std::size_t at = 0; at < queue.size(); ++at) {
    if (at > 0 && is_goal(queue[at].cell)) {
      Way way;
      for (std::size_t back = at; back > 0; back = queue[back].previous) way.push_back(queue[back].cell);
      return way;
    }
    for (const TilePos next : beside(queue[at].cell)) {
      if (!met.add(next) || !snapshot.is_passable(next)) continue;
      (snapshot.is_risky(next) && !is_goal(next) ? risky : queue).push_back({next, at});
    }
    if (at + 1 < queue.size()) continue;
    queue.insert(queue.end(), risky.begin(), risky.end());
    risky.clear();
  }
  return {};
}

/// The next thing to do to follow a way: turn, break or open what is there, brace on ice, or step.
std::optional<Order> order_to_follow(const Snapshot& snapshot, const Way& way);
/// Whether exploring goes to it.
bool is_worth_a_visit(const Snapshot& snapshot, const Prop& prop);
/// Toward the nearest prop that `is_wanted`, or unseen place. Nothing if there is none.
std::optional<Order> order_to_explore(
    const Snapshot& snapshot,
    const std::function<bool(const Snapshot&, const Prop&)>& is_wanted = is_worth_a_visit);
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
  std::optional<Order> next(World& world, std::size_t hero_number = 0);

 private:
  std::optional<Order> travel(World& world, const Snapshot& snapshot);

  std::optional<Order> journey_;
  int first_turn_ = 0;
};

}  // namespace parlor::dungeon
