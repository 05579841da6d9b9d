// The part of a rules file that is about items and loot.

#pragma once

#include "royale/io/item_kinds.hpp"

namespace parlor::royale {

/// `set` is the table of one rule set.
void read_equipment(const ContentValue& file, const ContentValue& set, Rules& rules);

/// A table of odds by item. An item that it leaves out, by name and by rarity, has none.
LootTable read_odds(const Rules& rules, const ContentValue& value);
/// `list` has names of items.
std::vector<ItemId> read_items(const Rules& rules, const std::vector<ContentValue>& list);

/// Once everything else has been read: marks the items that are in play, and applies the set's `rarities`.
void finish_items(const ContentValue& file, const ContentValue& set, Rules& rules);

}  // namespace parlor::royale
