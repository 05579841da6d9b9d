// The only way from the world to a client or a bot. With no side, it gives what both sides know.

#pragma once

#include "calabash/sim/world.hpp"

namespace parlor::calabash {

Snapshot build_snapshot(const World& world, std::optional<Side> side);
/// Whether the side may be told of an event of the last step.
bool can_see_event(const World& world, std::optional<Side> side, const Event& event);

}  // namespace parlor::calabash
