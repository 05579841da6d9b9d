// Describing, importing and copying worlds. None of it holds a whole world in memory, and all of it throws.

#pragma once

#include <nlohmann/json_fwd.hpp>

#include "voxel/io/desktop_import.hpp"
#include "voxel/io/world_reader.hpp"

namespace parlor::voxel {

/// How many damaged chunks a world's facts name.
constexpr std::size_t max_chunks_in_remarks = 20;

/// What `parlor inspect` prints.
nlohmann::json facts_of(WorldReader world);
nlohmann::json facts_of(const DesktopWorld& world);

/// Each makes a new world file of every chunk that can be read, and returns its facts, with remarks on what
/// was lost.
nlohmann::json import_world(WorldReader world, const std::filesystem::path& to, std::int64_t max_bytes);
nlohmann::json import_world(const DesktopWorld& world, const std::filesystem::path& to,
                            std::int64_t max_bytes);

/// The same under another name, without counting its blocks.
void copy_world(WorldReader world, std::string_view name, const std::filesystem::path& to);

}  // namespace parlor::voxel
