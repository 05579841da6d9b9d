#pragma once

#include "calabash/rules/rules.hpp"
#include "core/bytes.hpp"

namespace parlor::calabash {

/// As much of the rules as a page needs, as the `Briefing` of calabash.fbs.
Buffer write_briefing(const Rules& rules);

}  // namespace parlor::calabash
