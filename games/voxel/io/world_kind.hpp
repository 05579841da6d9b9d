#pragma once

#include "engine/file_kind.hpp"
#include "engine/game_commands.hpp"

namespace parlor::voxel {

/// A world, as our file or as the desktop Cybrion's folder.
FileKind world_kind();
/// `parlor world import|export`.
GameCommand world_command();

}  // namespace parlor::voxel
