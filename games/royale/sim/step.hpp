#pragma once

#include <span>

#include "royale/sim/vision.hpp"
#include "royale/sim/world.hpp"

namespace parlor::royale {

struct Order {
  Seat seat{};
  Command command;
};

/// One tick. A seat may have no order (its commands are late) or two (it is catching up).
void step(World& world, std::span<const Order> orders, Vision& vision);

/// For a command that is run at `now`. The client names the tick that it was showing, and the host clamps the
/// rewind to the lag that it measured.
Ticks rewind_for(const World& world, const Player& player, const Command& command, Tick now);

}  // namespace parlor::royale
