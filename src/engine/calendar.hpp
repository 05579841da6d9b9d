#pragma once

#include <chrono>
#include <cstdint>

namespace parlor {

/// A date in UTC, so that it is the same for everybody.
using Day = std::chrono::sys_days;

/// As YYYYMMDD.
constexpr std::int64_t date_number(Day day) {
  const std::chrono::year_month_day date(day);
  return std::int64_t{static_cast<int>(date.year())} * 10'000 +
         std::int64_t{static_cast<unsigned>(date.month())} * 100 + static_cast<unsigned>(date.day());
}

constexpr std::int64_t days_since_1970(Day day) { return day.time_since_epoch().count(); }

}  // namespace parlor
