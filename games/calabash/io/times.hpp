// A rules file gives times in seconds.

#pragma once

#include <algorithm>

#include "calabash/shared/field.hpp"
#include "engine/content_reader.hpp"

namespace parlor::calabash {

/// Any time above zero is at least a tick.
inline Ticks ticks_in(float seconds) {
  return seconds > 0 ? std::max(1, round_to_int(seconds * ticks_per_second)) : 0;
}

inline Ticks read_time(const ContentValue& value, float least, float most) {
  return ticks_in(value.real(least, most));
}

inline Ticks time_if_any(const ContentValue& value, float least, float most) {
  return ticks_in(value.real_if_any(least, most).value_or(0));
}

}  // namespace parlor::calabash
