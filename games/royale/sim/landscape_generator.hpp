#pragma once

#include "core/random.hpp"
#include "royale/shared/landscape.hpp"

namespace parlor::royale {

/// Turns a maze into a landscape: names its places, thins its walls, and adds rivers, bridges and buildings.
/// It only ever takes walls away, and leaves a way round whatever it adds, so every open tile can still reach
/// every other.
Landscape generate_landscape(Grid<bool> maze, const Rules& rules, Random random);

}  // namespace parlor::royale
