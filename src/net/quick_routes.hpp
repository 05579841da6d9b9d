#pragma once

#include "net/call.hpp"

namespace parlor {

/// Answers `POST /api/rooms` with "quick".
void quick_play(const Call& call, const GameRequest& request);

}  // namespace parlor
