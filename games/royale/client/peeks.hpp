#pragma once

#include <vector>

#include "royale/shared/terrain.hpp"

namespace parlor::royale {

/// The part of a building that an eye outside sees, through its windows and open doors.
struct Peek {
  BuildingId building{};
  std::vector<Vec2> outline;
};

/// `blockers` are all that the eye's own visibility polygon was made from.
std::vector<Peek> peeks_from(Vec2 eye, std::span<const Box> blockers, const Terrain& terrain,
                             const Rules& rules);

}  // namespace parlor::royale
