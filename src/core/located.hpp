#pragma once

#include <cstdint>

#include "core/vec2.hpp"

namespace parlor {

/// A position, with the index of the thing in its owner's list.
struct Located {
  Vec2 position;
  std::uint32_t id = 0;
};

}  // namespace parlor
