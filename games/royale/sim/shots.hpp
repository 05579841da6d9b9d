#pragma once

#include "royale/sim/world.hpp"

namespace parlor::royale {

/// Fires the weapon in hand. For their whole flight, its bullets meet players where they were `rewind` ago.
void launch(World& world, Seat shooter, const MoveResult& move_result, Ticks rewind);

/// Sweeps every bullet along one tick of its path. A punch is a bullet that covers its range at once.
void fly_bullets(World& world);

}  // namespace parlor::royale
