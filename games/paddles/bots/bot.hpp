#pragma once

#include "core/vec2.hpp"

namespace parlor::paddles {

/// Follows the ball as it approaches, and otherwise waits in the middle. It does not predict bounces, so a
/// sharp angle beats it. It gets only what a player can see.
inline float bot_target(Vec2 ball, bool approaching) { return approaching ? ball.x : 0; }

}  // namespace parlor::paddles
