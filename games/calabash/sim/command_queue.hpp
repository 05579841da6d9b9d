#pragma once

#include <deque>
#include <utility>

#include "calabash/shared/command.hpp"
#include "calabash/sim/world.hpp"

namespace parlor::calabash {

/// Holds one player's commands until the steered unit can carry them out. A step waits for the one before it
/// to end, so sending faster gains nothing, and steps that bunch up on the way are still all taken.
class CommandQueue {
 public:
  static constexpr std::size_t capacity = 16;

  void add(const Command& command);
  /// Runs what is due, and replaces the order of the unit that is then steered.
  void give_order(World& world, Pilot& pilot, Orders& orders);
  /// How many commands have been run or thrown away since the last call, for the client to forget.
  std::uint32_t take_done() { return std::exchange(done_, 0); }

 private:
  void finish_oldest();

  std::deque<Command> waiting_;
  std::uint32_t done_ = 0;
};

}  // namespace parlor::calabash
