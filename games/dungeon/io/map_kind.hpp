#pragma once

#include "dungeon/sim/content.hpp"
#include "engine/file_kind.hpp"

namespace parlor::dungeon {

/// Stored as a zip. Its facts list its "problems" and "warnings", so a map that cannot be played still
/// uploads. `create` makes the kit, or with a "floor" and a plan's options, that floor of a generated
/// dungeon.
FileKind map_file_kind(const SharedContent& content);

}  // namespace parlor::dungeon
