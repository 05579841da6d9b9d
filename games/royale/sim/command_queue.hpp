#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "royale/sim/step.hpp"

namespace parlor::royale {

/// Holds one client's commands until their tick. However they arrive, no more are run than ticks have passed,
/// so sending faster gains nothing. When they are late the player waits rather than being guessed at, and
/// makes the time up afterwards; that is why jitter causes no misprediction.
class CommandQueue {
 public:
  static constexpr std::size_t capacity = 48;
  /// The longest delay that is made up for.
  static constexpr Ticks max_catch_up = 20;

  void add(std::span<const Command> commands);
  /// Appends this tick's orders: none, one or two. `idle` is what the seat does while its client is silent.
  void take(Seat seat, const Command& idle, std::vector<Order>& orders);
  /// How many have been run or thrown away since the last call, for the client to forget.
  std::uint32_t take_done() { return std::exchange(done_, 0); }

 private:
  void shed_standing_backlog();
  void discard_oldest();

  std::deque<Command> waiting_;
  Ticks owed_ = 0;
  bool silent_ = true;
  Ticks backed_up_for_ = 0;
  std::uint32_t done_ = 0;
};

}  // namespace parlor::royale
