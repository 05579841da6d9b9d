// Reads the files in data/.

#pragma once

#include <string_view>

#include "engine/error.hpp"
#include "voxel/shared/settings.hpp"

namespace parlor::voxel {

std::expected<Rules, Errors> read_rules(std::string_view toml);
const Rules& default_rules();

/// The blocks with these ids are the desktop Cybrion's states of the same numbers.
constexpr std::size_t desktop_blocks = 321;
const Blocks& all_blocks();

}  // namespace parlor::voxel
