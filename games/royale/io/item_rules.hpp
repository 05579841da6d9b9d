// The part of a rules file that is about weapons, items and loot.

#pragma once

#include "engine/rules_table.hpp"
#include "royale/shared/rules.hpp"

namespace parlor::royale {

/// At least one tick.
Ticks read_time(const Rules& rules, const RulesTable& table, std::string_view key);

/// `set` is the table of one rule set.
void read_things(const RulesTable& file, const RulesTable& set, Rules& rules);

/// The odds in the table that `key` names. An item that the table leaves out has none.
LootTable read_odds(const Rules& rules, const RulesTable& parent, std::string_view key);

/// Sets `Item::in_play`, once everything else has been read.
void note_what_is_in_play(Rules& rules);

}  // namespace parlor::royale
