#pragma once

#include <algorithm>

#include "core/geometry.hpp"
#include "royale/shared/tick.hpp"

namespace parlor::royale {

/// One announced phase of the safe zone: it stays at `from` until `starts`, and reaches `to` at `ends`.
struct ZoneSchedule {
  Circle from;
  Circle to;
  Tick starts{};
  Tick ends{};

  /// `ticks` since the match began, which for a client falls between two.
  [[nodiscard]] Circle at(float ticks) const {
    const float elapsed = ticks - moment_of(starts);
    const float share = std::clamp(elapsed / static_cast<float>(std::max(1, ends - starts)), 0.0F, 1.0F);
    return {lerp(from.centre, to.centre, share), from.radius + (to.radius - from.radius) * share};
  }
  [[nodiscard]] Circle at(Tick tick) const { return at(moment_of(tick)); }

  friend bool operator==(const ZoneSchedule&, const ZoneSchedule&) = default;
};

}  // namespace parlor::royale
