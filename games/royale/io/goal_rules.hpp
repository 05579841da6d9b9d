// The part of a rules file that is about the goals with respawns.

#pragma once

#include "engine/content_reader.hpp"
#include "royale/shared/rules.hpp"

namespace parlor::royale {

/// The items must have been read.
GoalRules read_goals(const ContentValue& table, const Rules& rules);

}  // namespace parlor::royale
