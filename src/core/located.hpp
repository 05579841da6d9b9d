#pragma once

#include <cstdint>

#include "core/vec2.hpp"

namespace parlor {

/// Where something is, and its place in its owner's list.
struct Located {
  Vec2 position;
  std::uint32_t id = 0;
  std::uint32_t mark = 0;  ///< Whatever else the owner wants at hand when it is found.
};

}  // namespace parlor
