#pragma once

#include "voxel/io/budget.hpp"
#include "voxel/io/folder.hpp"
#include "voxel/io/world_reader.hpp"

namespace parlor::voxel {

/// Fills an empty folder with a desktop world called `desktop_name(name)`, with world.jbt last. It returns
/// remarks on what is not as it was.
std::vector<std::string> export_world(WorldReader& world, std::string_view name, Budget budget,
                                      const std::filesystem::path& folder);

/// A new zip of that world's folder, with the remarks in it. The folder is made beside it, and deleted.
void export_zip(WorldReader& world, std::string_view name, const std::filesystem::path& to);

}  // namespace parlor::voxel
