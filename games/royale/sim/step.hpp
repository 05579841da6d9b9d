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

}  // namespace parlor::royale
