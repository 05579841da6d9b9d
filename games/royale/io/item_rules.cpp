#include "royale/io/item_rules.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/mapped.hpp"
#include "royale/errors.hpp"
#include "royale/io/weapon_rules.hpp"

namespace parlor::royale {

namespace {

/// How much more a bot likes a weapon for each step of rarity.
constexpr float appeal_of_rarity = 0.3F;

void read_supplies(const ContentValue& file, Rules& rules) {
  for (const ContentValue& table : item_kinds(file, "ammo"))
    add_item(rules, table, stackable(table, ItemKind::ammo));
  for (const ContentValue& table : item_kinds(file, "medicine")) {
    Item item = stackable(table, ItemKind::medicine);
    item.restores = table["restores"].real(0, 1);
    item.use_time = read_time(rules, table["use_time"]);
    add_item(rules, table, std::move(item));
  }
  for (const ContentValue& table : item_kinds(file, "boosts")) {
    Item item = stackable(table, ItemKind::boost);
    item.lasts = std::min(read_time(rules, table["lasts"]), rules.player.boost_limit);
    item.use_time = read_time(rules, table["use_time"]);
    add_item(rules, table, std::move(item));
  }
}

Traits read_traits(const ContentValue& table) {
  const auto factor = [&](const char* key, float least, float most) {
    return table[key].real_if_any(least, most).value_or(1);
  };
  return {.speed = factor("speed", 0.5F, 1.5F),
          .reload_time = factor("reload_time", 0.2F, 3),
          .use_time = factor("use_time", 0.2F, 3),
          .spread = factor("spread", 0, 2),
          .damage_taken = factor("damage_taken", 0.3F, 3),
          .blast_taken = factor("blast_taken", 0, 3),
          .kill_heals = table["kill_heals"].real_if_any(0, 10'000).value_or(0),
          .silent = table["silent"].flag(),
          .swims = table["swims"].flag()};
}

void read_gear(const ContentValue& file, Rules& rules) {
  constexpr auto parts = std::to_array<std::string_view>({"head", "body"});
  const auto tier_of = [](const ContentValue& table) {
    return static_cast<std::uint8_t>(table["tier"].whole(1, max_tier));
  };
  for (const ContentValue& table : item_kinds(file, "armour")) {
    const int durability = table["durability"].whole(1, 10'000);
    add_item(rules, table,
             {.id = table.name(),
              .kind = table["covers"].choice(parts) == 0 ? ItemKind::helmet : ItemKind::vest,
              .stack = rules.armour_wears ? durability : 1,
              .limit = rules.armour_wears ? durability : 1,
              .absorbs = table["absorbs"].real(0, 1),
              .tier = tier_of(table)});
  }
  for (const ContentValue& table : item_kinds(file, "scopes")) {
    add_item(rules, table,
             {.id = table.name(),
              .kind = ItemKind::scope,
              .view_scale = table["view_scale"].in_packs(1, 1.5).real(1, 2)});
  }
  for (const ContentValue& table : item_kinds(file, "backpacks")) {
    add_item(rules, table,
             {.id = table.name(),
              .kind = ItemKind::backpack,
              .tier = tier_of(table),
              .carries = table["carries"].in_packs(1, 3).real(1, 10)});
  }
  for (const ContentValue& table : item_kinds(file, "perks"))
    add_item(rules, table, {.id = table.name(), .kind = ItemKind::perk, .traits = read_traits(table)});
}

void read_airdrop(const ContentValue& file, const ContentValue& set, Rules& rules) {
  const ContentValue table = file["airdrop"];
  // Read before the crate is an item, so that it cannot hold itself.
  std::vector<ItemId> always = read_items(rules, table["always"].in_packs(0, 6).list(0, 10));
  const auto crate = static_cast<ItemId>(rules.items.size());
  rules.items.push_back({.id = "supply_crate", .kind = ItemKind::supply_crate});
  rules.airdrop = {.count = set["airdrops"].in_packs(0, 6).whole(0, 50),
                   .fall_time = read_time(rules, table["fall_time"]),
                   .mark_time = read_time(rules, table["mark_time"]),
                   .crate = crate,
                   .always = std::move(always),
                   .finds = table["finds"].whole(0, 10),
                   .loot = read_odds(rules, file["loot"]["airdrop"])};
}

void read_hash_order(const ContentValue& first, Rules& rules) {
  const std::vector<std::string> ids = item_ids(rules);
  const auto add = [&](ItemId id) {
    if (std::ranges::count(rules.hash_order, id) == 0) rules.hash_order.push_back(id);
  };
  for (const ContentValue& name : first.list()) add(name.one_of<ItemId>(ids));
  for (std::size_t id = 0; id < ids.size(); ++id) add(static_cast<ItemId>(id));
}

void mark_items_in_play(Rules& rules, bool has_goals) {
  for (Item& item : rules.items) item.in_play = false;
  const auto admit = [&](ItemId id) {
    Item& item = rules.items[index(id)];
    item.in_play = true;
    if (item.kind == ItemKind::gun) rules.items[index(rules[item.weapon].ammo)].in_play = true;
  };
  const auto admit_from = [&](const LootTable& odds) {
    for (std::size_t i = 0; i < odds.size(); ++i) {
      if (odds[i] > 0) admit(static_cast<ItemId>(i));
    }
  };
  std::ranges::for_each(rules.loot.start, admit);
  admit_from(rules.loot.floor);
  admit_from(rules.loot.crate);
  if (rules.airdrop.count > 0) admit(rules.airdrop.crate);
  if (rules[rules.airdrop.crate].in_play) {
    std::ranges::for_each(rules.airdrop.always, admit);
    admit_from(rules.airdrop.loot);
  }
  for (const LandId id : rules.map.lands) {
    const Land& land = rules[id];
    if (rules.map.island) admit_from(land.loot);
    for (std::size_t kind = 0; kind < rules.buildings.size(); ++kind) {
      const bool is_landmark = rules.map.island && land.landmark == static_cast<BuildingKindId>(kind);
      if (is_landmark || (land.buildings_per_100_tiles > 0 && land.building_odds[kind] > 0))
        admit_from(rules.buildings[kind].loot);
    }
  }
  if (!has_goals) return;
  const GoalRules& goals = rules.goals;
  admit_from(goals.guns);
  for (const auto* list : {&goals.kit, &goals.ladder, &goals.infected_kit, &goals.practice_loot})
    std::ranges::for_each(*list, admit);
}

}  // namespace

LootTable read_odds(const Rules& rules, const ContentValue& value) {
  const auto by_rarity = [&](const char* sort) {
    return mapped(rarity_names,
                  [&](std::string_view rarity) { return value[std::string(rarity) + sort].whole(0, 1000); });
  };
  const std::vector<int> guns = by_rarity("_guns");
  const std::vector<int> perks = by_rarity("_perks");
  const LootTable weights = mapped(rules.items, [&](const Item& item) {
    if (item.kind == ItemKind::supply_crate) return 0;
    const int usual = item.kind == ItemKind::gun    ? guns[index(item.rarity)]
                      : item.kind == ItemKind::perk ? perks[index(item.rarity)]
                                                    : 0;
    return value.for_kind(items_group, item.id).whole_if_any(0, 1000).value_or(usual);
  });
  if (std::reduce(weights.begin(), weights.end()) == 0) value.refuse(errors::no_odds());
  return weights;
}

std::vector<ItemId> read_items(const Rules& rules, const std::vector<ContentValue>& list) {
  const std::vector<std::string> ids = item_ids(rules);
  return mapped(list, [&](const ContentValue& name) { return name.one_of<ItemId>(ids); });
}

void read_equipment(const ContentValue& file, const ContentValue& set, Rules& rules) {
  rules.armour_wears = set["armour_wears"].flag();
  read_supplies(file, rules);
  read_gear(file, rules);
  read_weapons(file, set, rules);
  read_airdrop(file, set, rules);
  const ContentValue smoke = file["smoke"];
  rules.smoke = {smoke["radius"].real(50, 600), read_time(rules, smoke["time"].in_packs(0.01, 20)),
                 smoke["sight"].real(0, 600)};
  const ContentValue loot = file["loot"];
  rules.loot = {.start = read_items(rules, loot["start"].in_packs(0, 6).list(0, 10)),
                .start_reach = loot["start_reach"].real(150, 1000),
                .piles_per_player = set["piles_per_player"].in_packs(0, 6).real(0, 20),
                .floor = read_odds(rules, set["floor"]),
                .crate = read_odds(rules, set["crate"])};
}

void finish_items(const ContentValue& file, const ContentValue& set, Rules& rules) {
  mark_items_in_play(rules, /*has_goals=*/set.name() == "modern");
  rules.list_gear();
  read_hash_order(file["classic"]["hash_order"], rules);
  const bool has_rarities = set["rarities"].flag();
  for (Item& item : rules.items) {
    if (!has_rarities) item.rarity = Rarity::common;
    if (item.kind == ItemKind::gun || item.kind == ItemKind::melee)
      rules.weapons[index(item.weapon)].appeal *=
          1 + appeal_of_rarity * static_cast<float>(index(item.rarity));
  }
}

}  // namespace parlor::royale
