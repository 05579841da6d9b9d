// The desktop Cybrion's world.jbt: a name, a seed and a player.

#pragma once

#include "voxel/io/world_file.hpp"

namespace parlor::voxel {

constexpr std::string_view desktop_info_file = "world.jbt";

/// The land is empty. The desktop stores neither sky nor unsaved ground, so any of ours could turn up inside
/// its terrain. It throws `Damage`.
WorldInfo info_from_jbt(Bytes file);
Buffer info_to_jbt(const WorldInfo& info);

}  // namespace parlor::voxel
