#pragma once

#include <string>
#include <string_view>

#include "voxel/io/added_blocks.hpp"
#include "voxel/io/world_file.hpp"

namespace parlor::voxel {

constexpr std::array<std::string_view, 3> land_names{"natural", "flat", "empty"};

std::string info_to_json(const WorldInfo& info);
/// The text is untrusted. It throws, as `WorldFile` does.
WorldInfo info_from_json(std::string_view text, const SharedBlocks& added);

}  // namespace parlor::voxel
