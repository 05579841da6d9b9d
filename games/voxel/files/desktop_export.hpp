#pragma once

#include "voxel/files/budget.hpp"
#include "voxel/files/folder.hpp"
#include "voxel/files/world_file.hpp"

namespace parlor::voxel {

/// Writes the files of a desktop world called `desktop_name(name)`, with world.jbt last. It returns remarks
/// on what is not as it was.
std::vector<std::string> export_world(WorldFile& world, std::string_view name, Budget budget,
                                      const FileSink& write);

/// A zip of that world's folder, with the remarks in it.
Buffer export_zip(WorldFile& world, std::string_view name);

}  // namespace parlor::voxel
