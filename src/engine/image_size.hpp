#pragma once

#include <string_view>

#include "core/grid.hpp"
#include "engine/error.hpp"

namespace parlor {

/// The width and height in the header of a PNG, JPEG, GIF, BMP or WebP. Only the page decodes the pixels.
Expected<TilePos> image_size(std::string_view file);

}  // namespace parlor
