#pragma once

#include <map>

#include "dungeon/sim/auto_travel.hpp"

namespace parlor::dungeon {

struct BotDuty {
  std::size_t leader = 0;  ///< The hero whom it follows. It explores and loots if that is its own.
  /// The hero is a person's, so it makes no choice for them, and uses nothing up but to stay alive.
  bool stands_in = false;
};

/// Plays a hero of Modern, or one of a party. A priority list, of which it follows the first that applies:
/// see to the pack, dodge, help a friend up, attack, chase, follow the leader, explore, take the stairs,
/// search again.
class PartyBot {
 public:
  /// Nothing if it has nothing to do until somebody else moves.
  std::optional<Order> next(const Snapshot& snapshot, const BotDuty& duty);

 private:
  bool has_just_failed(const Snapshot& snapshot, const Order& order);
  void note_progress(const Snapshot& snapshot);
  std::optional<Order> evade(const Snapshot& snapshot);
  std::optional<Order> hunt(const Snapshot& snapshot);
  Order lead(const Snapshot& snapshot);

  std::optional<TilePos> quarry_cell_;
  std::vector<int> given_up_;  ///< The ids of mobs that it no longer chases.
  CellSet searched_;
  int floor_ = 0;
  int dodged_at_ = -2;
  std::map<int, int> lowest_health_;  ///< By the id of each enemy that it has seen.
  int stalled_ = 0;  ///< The turns with an enemy in sight since one was new, or had less health than ever.
  int turn_ = 0;
  std::tuple<int, TilePos, Facing> last_step_{-1, {}, {}};
};

}  // namespace parlor::dungeon
