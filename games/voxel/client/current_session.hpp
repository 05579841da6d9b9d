#pragma once

#include "voxel/client/session.hpp"

namespace parlor::voxel {

/// The page's session, for exports in other files. exports.cpp defines it, and there must be one.
Session& current_session();

}  // namespace parlor::voxel
