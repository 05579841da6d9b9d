#pragma once

#include "royale/sim/vision.hpp"
#include "royale/sim/world.hpp"

namespace parlor::royale {

/// Fills `out` with all that the seat may know now, and brings `memory` (the obstacles as that seat last saw
/// them) up to date. This is the only way from the world to a client or a bot. Call it on a view tick.
void build_snapshot(const World& world, Seat seat, Terrain& memory, Vision& vision, Snapshot& out);

/// The two halves of `build_snapshot`, for a caller that wants the second less often: first all but loot and
/// the obstacles that are not doors, and then, with `vision` as that left it, those.
void snapshot_actors(const World& world, Seat seat, Terrain& memory, Vision& vision, Snapshot& out);
void snapshot_scenery(const World& world, Terrain& memory, Vision& vision, Snapshot& out);

/// Of the knock bar, while knocked.
inline std::uint8_t health_percent(const Body& body, const Rules& rules) {
  const float full = body.life == Life::knocked ? rules.team.knock_health : rules.player.health;
  return static_cast<std::uint8_t>(std::clamp(ceil_to_int(100 * body.health / full), 0, 100));
}

/// A downing, as the kill feed tells it to this seat.
Notice notice_of(const World& world, const Downing& downing, Seat seat);

/// Nothing while the seat is alive or will return, and the match goes on.
std::optional<Result> result_of(const World& world, Seat seat);

}  // namespace parlor::royale
