#include "royale/io/item_kinds.hpp"

#include <algorithm>
#include <utility>

#include "core/mapped.hpp"
#include "engine/errors.hpp"

namespace parlor::royale {

namespace {

struct ItemTable {
  std::string_view key;
  std::size_t max_added;
};
// Together with the built-in items, these come to `max_item_kinds`.
constexpr auto item_tables = std::to_array<ItemTable>({{"weapons", 16},
                                                       {"ammo", 4},
                                                       {"medicine", 3},
                                                       {"boosts", 2},
                                                       {"armour", 4},
                                                       {"backpacks", 2},
                                                       {"perks", 4},
                                                       {"scopes", 2}});
constexpr auto taken_names = std::to_array<std::string_view>({"car", "barrel", "supply_crate", "zone"});

}  // namespace

Ticks read_time(const Rules& rules, const ContentValue& value) {
  return std::max(1, rules.ticks(value.real(0.01F, 600)));
}

Ticks read_time_if_any(const Rules& rules, const ContentValue& value) {
  const float seconds = value.real_if_any(0, 600).value_or(0);
  return seconds > 0 ? std::max(1, rules.ticks(seconds)) : 0;
}

std::vector<std::string> item_ids(const Rules& rules) { return mapped(rules.items, std::mem_fn(&Item::id)); }

ItemId add_item(Rules& rules, const ContentValue& table, Item item) {
  item.rarity = table["rarity"].choice_if_any<Rarity>(rarity_names).value_or(Rarity::common);
  rules.items.push_back(std::move(item));
  return static_cast<ItemId>(rules.items.size() - 1);
}

std::vector<ContentValue> item_kinds(const ContentValue& file, const char* key) {
  const ItemTable& own = *std::ranges::find(item_tables, key, &ItemTable::key);
  std::vector<ContentValue> kinds = file[key].kinds({.group = items_group,
                                                     .max_added = own.max_added,
                                                     .has_tone = own.key == "weapons",
                                                     .replaceable = true});
  for (const ContentValue& kind : kinds) {
    const auto has_it = [&](const ItemTable& other) {
      return other.key != key &&
             std::ranges::count(file[other.key].entries(), kind.name(), &ContentValue::name) > 0;
    };
    if (kind.bases().empty()) continue;
    if (kind.name() == "fists") kind["based_on"].refuse(errors::built_in_has_no_base());
    if (std::ranges::any_of(item_tables, has_it) || std::ranges::count(taken_names, kind.name()) > 0)
      kind.refuse(errors::kind_name_taken());
  }
  return kinds;
}

Item stackable(const ContentValue& table, ItemKind kind) {
  const int most = kind == ItemKind::grenade ? 6 : 999;
  return {.id = table.name(),
          .kind = kind,
          .stack = table["stack"].in_packs(1, most).whole(1, 999),
          .limit = table["limit"].in_packs(1, most).whole(1, 999)};
}

}  // namespace parlor::royale
