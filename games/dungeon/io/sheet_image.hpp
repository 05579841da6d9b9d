#pragma once

#include "core/bytes.hpp"

namespace parlor::dungeon {

/// The sprite sheet as a PNG file. The page and the map-making kit get the same one.
const Buffer& sheet_png();

}  // namespace parlor::dungeon
