// The time for what outlasts the process. Timers use the loop's steady clock.

#pragma once

#include "engine/calendar.hpp"

namespace parlor {

inline Day today() { return std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()); }

inline std::int64_t unix_time() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())
      .time_since_epoch()
      .count();
}

/// Rounded up.
inline std::int64_t minutes_until(std::int64_t unix_seconds) {
  return std::chrono::ceil<std::chrono::minutes>(std::chrono::seconds(unix_seconds - unix_time())).count();
}

}  // namespace parlor
