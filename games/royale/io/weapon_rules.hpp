// The part of a rules file that is about whatever can kill: weapons, cars and barrels.

#pragma once

#include "royale/io/item_kinds.hpp"

namespace parlor::royale {

/// `set` is the table of one rule set. The ammunition must have been read.
void read_weapons(const ContentValue& file, const ContentValue& set, Rules& rules);

}  // namespace parlor::royale
