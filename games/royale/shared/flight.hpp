#pragma once

#include <algorithm>
#include <cstdint>

#include "core/vec2.hpp"
#include "royale/shared/tick.hpp"

namespace parlor::royale {

enum class Air : std::uint8_t { ground, aboard, gliding };

/// The plane's way over the map. It waits at `from` until it `leaves`.
struct Flight {
  Vec2 from;
  Vec2 to;
  Tick leaves{};
  Tick arrives{};  ///< At the start of the match, if there is no flight.

  /// `ticks` since the match began, which for a client falls between two.
  [[nodiscard]] Vec2 at(float ticks) const {
    const float share = (ticks - moment_of(leaves)) / static_cast<float>(std::max(1, arrives - leaves));
    return lerp(from, to, std::clamp(share, 0.0F, 1.0F));
  }
};

}  // namespace parlor::royale
