#pragma once

#include <cstdint>

#include "core/vec2.hpp"

namespace parlor {

/// A position, with the index of the thing in its owner's list.
struct Located {
  Vec2 position;
  std::uint32_t id = 0;
  std::uint32_t mark = 0;  ///< User data, returned with it.
};

}  // namespace parlor
