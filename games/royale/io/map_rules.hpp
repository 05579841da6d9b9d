// The part of a rules file that is about the map.

#pragma once

#include "engine/content_reader.hpp"
#include "royale/shared/rules.hpp"

namespace parlor::royale {

/// `set` is the table of one rule set. The items must have been read.
void read_land(const ContentValue& file, const ContentValue& set, Rules& rules);

}  // namespace parlor::royale
