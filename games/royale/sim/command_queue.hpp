#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "royale/sim/step.hpp"

namespace parlor::royale {

/// Holds one client's commands until their tick. However they arrive, no more are run than ticks have passed
/// (and one, which is paid back at once),
/// so sending faster gains nothing. When they are late the player waits rather than being guessed at, and
/// makes the time up afterwards; that is why jitter causes no misprediction.
class CommandQueue {
 public:
  static constexpr std::size_t capacity = 48;
  /// The longest delay that is made up for.
  static constexpr Ticks max_catch_up = 20;

  void add(std::span<const Command> commands);
  /// Appends this tick's orders: none, one or two. `idle` is what the seat does while its client is silent.
  /// `ends_view` says that a view will be sent after this tick.
  void take(Seat seat, const Command& idle, bool ends_view, std::vector<Order>& orders);
  /// How many have been run or thrown away since the last call, for the client to forget.
  std::uint32_t take_done() { return std::exchange(done_, 0); }

 private:
  void shed_standing_backlog();
  Command pop_oldest();
  void discard_oldest();

  Ticks owed_ = 0;
  bool silent_ = true;
  Ticks backed_up_for_ = 0;
  int views_with_spare_ = 0;  ///< In a row, at which a command was left waiting.
  std::uint32_t done_ = 0;
  std::size_t waiting_ = 0;
  std::array<Command, capacity> commands_;  ///< Oldest first. Seldom are more than the first two in use.
};

}  // namespace parlor::royale
