// The part of a rules file that is about the map.

#pragma once

#include "engine/rules_table.hpp"
#include "royale/shared/rules.hpp"

namespace parlor::royale {

/// `set` is the table of one rule set. The items must have been read.
void read_land(const RulesTable& file, const RulesTable& set, Rules& rules);

}  // namespace parlor::royale
