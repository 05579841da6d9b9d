// The host's jitter buffer for one client's commands. One command runs a tick. A tick with none to run is
// counted as owed, and is made up later by running two in one tick. On a steady connection a command need not
// wait for the next view at all, so the buffer shrinks to nothing until a message comes late.

#include "royale/sim/command_queue.hpp"

#include <algorithm>

namespace parlor::royale {

namespace {

/// Commands come two to a message, so this many may wait without being late.
constexpr std::size_t on_time = 2;
/// A connection is steady once it has had a command to spare at this many views in a row.
constexpr int steady_views = 60;

}  // namespace

void CommandQueue::add(std::span<const Command> commands) {
  silent_ = false;
  for (const Command& command : commands) {
    if (waiting_ == capacity) discard_oldest();
    commands_[waiting_++] = command;
  }
}

void CommandQueue::take(Seat seat, const Command& idle, bool ends_view, std::vector<Order>& orders) {
  if (owed_ < 0) {
    owed_ = 0;
    return;
  }
  if (waiting_ == 0) {
    // A tab in the background sends nothing. Its reloads still finish, and it accrues no ticks to catch up
    // on.
    silent_ = silent_ || ++owed_ > max_catch_up;
    if (silent_) {
      owed_ = 0;
      orders.push_back({seat, idle});
    }
    backed_up_for_ = 0;
    if (ends_view) views_with_spare_ = 0;
    return;
  }
  orders.push_back({seat, pop_oldest()});
  if (ends_view) views_with_spare_ = waiting_ == 0 ? 0 : std::min(views_with_spare_ + 1, steady_views);
  const bool hurries = ends_view && views_with_spare_ == steady_views;
  // The last that has come may run a tick early. The next tick then runs none.
  if (owed_ > 0 ? hurries || waiting_ >= on_time : hurries && waiting_ == 1) {
    --owed_;
    orders.push_back({seat, pop_oldest()});
  } else if (hurries) {
    // Its first commands came in a bunch, for ticks that were never owed.
    discard_oldest();
  }
  shed_standing_backlog();
}

/// A backlog that no owed time will clear (after a long stall, or from a fast clock) would be lag for ever.
void CommandQueue::shed_standing_backlog() {
  backed_up_for_ = waiting_ > on_time && owed_ == 0 ? backed_up_for_ + 1 : 0;
  if (backed_up_for_ > 3 * max_catch_up) discard_oldest();
}

Command CommandQueue::pop_oldest() {
  const Command oldest = commands_.front();
  std::shift_left(commands_.begin(), commands_.begin() + static_cast<std::ptrdiff_t>(waiting_--), 1);
  ++done_;
  return oldest;
}

void CommandQueue::discard_oldest() {
  const Action action = pop_oldest().action;
  if (commands_.front().action.verb == Verb::none) commands_.front().action = action;
}

}  // namespace parlor::royale
