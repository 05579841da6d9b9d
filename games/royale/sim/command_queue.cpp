// The host's jitter buffer for one client's commands. One command runs a tick. A tick with none to run is
// counted as owed, and is made up later by running two in one tick.

#include "royale/sim/command_queue.hpp"

namespace parlor::royale {

namespace {

/// Commands come two to a message, so this many may wait without being late.
constexpr std::size_t on_time = 2;

}  // namespace

void CommandQueue::add(std::span<const Command> commands) {
  silent_ = false;
  waiting_.insert(waiting_.end(), commands.begin(), commands.end());
  while (waiting_.size() > capacity) discard_oldest();
}

void CommandQueue::take(Seat seat, const Command& idle, std::vector<Order>& orders) {
  if (waiting_.empty()) {
    // A tab in the background sends nothing. Its reloads still finish, and it accrues no ticks to catch up
    // on.
    silent_ = silent_ || ++owed_ > max_catch_up;
    if (silent_) {
      owed_ = 0;
      orders.push_back({seat, idle});
    }
    backed_up_for_ = 0;
    return;
  }
  const auto run_oldest = [&] {
    orders.push_back({seat, waiting_.front()});
    waiting_.pop_front();
    ++done_;
  };
  run_oldest();
  if (owed_ > 0 && waiting_.size() >= on_time) {
    --owed_;
    run_oldest();
  }
  shed_standing_backlog();
}

/// A backlog that no owed time will clear (after a long stall, or from a fast clock) would be lag for ever.
void CommandQueue::shed_standing_backlog() {
  backed_up_for_ = waiting_.size() > on_time && owed_ == 0 ? backed_up_for_ + 1 : 0;
  if (backed_up_for_ > 3 * max_catch_up) discard_oldest();
}

void CommandQueue::discard_oldest() {
  const Action action = waiting_.front().action;
  waiting_.pop_front();
  ++done_;
  if (waiting_.front().action.verb == Verb::none) waiting_.front().action = action;
}

}  // namespace parlor::royale
