#pragma once

#include "engine/file_kind.hpp"
#include "towers/shared/map.hpp"

namespace parlor::towers {

/// A playable map, or its errors, with rows and columns counted from 1.
std::expected<Map, Errors> read_map_file(std::string_view content);

FileKind map_file_kind();

}  // namespace parlor::towers
