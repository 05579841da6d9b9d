#pragma once

#include "calabash/sim/rules.hpp"
#include "core/bytes.hpp"

namespace parlor::calabash {

/// As much of the rules as a page needs, as the `MatchInfo` of calabash.fbs.
Buffer write_match_info(const Rules& rules);

}  // namespace parlor::calabash
