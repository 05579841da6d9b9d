// What the readers of items and of weapons share.

#pragma once

#include "engine/content_reader.hpp"
#include "royale/shared/rules.hpp"

namespace parlor::royale {

constexpr std::string_view items_group = "items";
constexpr auto rarity_names = std::to_array<std::string_view>({"common", "uncommon", "rare", "epic"});

/// At least one tick.
Ticks read_time(const Rules& rules, const ContentValue& value);
/// Zero if it is missing.
Ticks read_time_if_any(const Rules& rules, const ContentValue& value);

std::vector<std::string> item_ids(const Rules& rules);
/// It gets the rarity that its table gives.
ItemId add_item(Rules& rules, const ContentValue& table, Item item);
/// All the tables of items share their names, with each other and with what else can kill or lie about.
std::vector<ContentValue> item_kinds(const ContentValue& file, const char* key);
Item stackable(const ContentValue& table, ItemKind kind);

}  // namespace parlor::royale
