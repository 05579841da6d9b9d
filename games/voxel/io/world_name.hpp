#pragma once

#include <string>
#include <string_view>

namespace parlor::voxel {

/// Makes any bytes a displayable name: one line of UTF-8, of 1 to 60 characters.
std::string sanitized_name(std::string_view name);
/// As a name that the desktop Cybrion accepts, and that a folder can have on any system.
std::string desktop_name(std::string_view name);

}  // namespace parlor::voxel
