#pragma once

#include "engine/file_kind.hpp"

namespace parlor::voxel {

/// A build, as a .schem or a .litematic. An upload is stored as a .schem.
FileKind schematic_kind();

}  // namespace parlor::voxel
