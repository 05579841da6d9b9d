// The part of a rules file that is about weapons, items and loot.

#pragma once

#include "engine/content_reader.hpp"
#include "royale/shared/rules.hpp"

namespace parlor::royale {

/// At least one tick.
Ticks read_time(const Rules& rules, const ContentValue& value);

/// `set` is the table of one rule set.
void read_equipment(const ContentValue& file, const ContentValue& set, Rules& rules);

/// A table of odds by item. An item that it leaves out has none.
LootTable read_odds(const Rules& rules, const ContentValue& value);

/// Sets `Item::in_play`, once everything else has been read.
void mark_items_in_play(Rules& rules);

}  // namespace parlor::royale
