#pragma once

#include "voxel/client/session.hpp"
#include "voxel_generated.h"

namespace parlor::voxel {

/// Does what the page asks. What its numbers and its text mean depends on the action.
void act(Session& session, fb::Action action, std::array<int, 3> numbers, std::string text);

}  // namespace parlor::voxel
