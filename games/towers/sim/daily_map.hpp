#pragma once

#include <string_view>

#include "engine/calendar.hpp"
#include "towers/shared/map.hpp"

namespace parlor::towers {

constexpr std::string_view daily_map_id = "daily";

/// The same on every host. Its title is the date.
Map daily_map(Day day);

}  // namespace parlor::towers
