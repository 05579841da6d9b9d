#include "royale/io/item_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

namespace parlor::royale {

namespace {

std::optional<ItemId> find_item(const Rules& rules, std::string_view id) {
  const auto found = std::ranges::find(rules.items, id, &Item::id);
  if (found == rules.items.end()) return std::nullopt;
  return static_cast<ItemId>(found - rules.items.begin());
}

ItemId add_item(Rules& rules, Item item) {
  rules.items.push_back(std::move(item));
  return static_cast<ItemId>(rules.items.size() - 1);
}

Item stackable(const RulesTable& table, ItemKind kind) {
  return {.id = table.name(),
          .kind = kind,
          .stack = table.whole("stack", 1, 999),
          .limit = table.whole("limit", 1, 999)};
}

void read_supplies(const RulesTable& file, Rules& rules) {
  for (const RulesTable& table : file.table("ammo").tables())
    add_item(rules, stackable(table, ItemKind::ammo));
  for (const RulesTable& table : file.table("medicine").tables()) {
    Item item = stackable(table, ItemKind::medicine);
    item.restores = table.real("restores", 0, 1);
    item.use_time = read_time(rules, table, "use_time");
    add_item(rules, std::move(item));
  }
  const auto armour = [&](const char* id, ItemKind kind) {
    return add_item(
        rules, {.id = id, .kind = kind, .absorbs = file.table("armour").table(id).real("absorbs", 0, 1)});
  };
  rules.helmet = armour("helmet", ItemKind::helmet);
  rules.vest = armour("vest", ItemKind::vest);
  for (const RulesTable& table : file.table("scopes").tables()) {
    rules.scopes.push_back(add_item(
        rules, {.id = table.name(), .kind = ItemKind::scope, .view_scale = table.real("view_scale", 1, 2)}));
  }
}

/// These three return what the weapon is while it lies on the ground.
Item read_melee(const RulesTable& table, Weapon& weapon) {
  weapon.kind = WeaponKind::melee;
  weapon.body_damage = table.real("body_damage", 0, 10'000);
  weapon.head_damage = table.real("head_damage", 0, 10'000);
  return {.id = weapon.id, .kind = ItemKind::melee};
}

Item read_gun(const RulesTable& table, const Rules& rules, Weapon& weapon) {
  weapon.body_damage = table.real("body_damage", 0, 10'000);
  weapon.head_damage = table.real("head_damage", 0, 10'000);
  weapon.magazine = table.whole("magazine", 1, 999);
  weapon.pellets = table.whole("pellets", 1, 20);
  weapon.spread = table.real("spread", 0, 180);
  weapon.reload_time = read_time(rules, table, "reload_time");
  weapon.view_scale = table.real("view_scale", 1, 2);
  const auto ammo = find_item(rules, table.word("ammo"));
  if (!ammo || rules[*ammo].kind != ItemKind::ammo) table.refuse("ammo", "must name a key of [ammo]");
  weapon.ammo = ammo.value_or(ItemId{});
  return {.id = weapon.id, .kind = ItemKind::gun, .stack = weapon.magazine};
}

Item read_grenade(const RulesTable& table, const Rules& rules, Weapon& weapon) {
  weapon.kind = WeaponKind::grenade;
  weapon.fuse = read_time(rules, table, "fuse");
  if (table.has("blast")) {
    weapon.blast = table.real("blast", 10, 1000);
    weapon.body_damage = table.real("damage", 0, 10'000);
  }
  Item item = stackable(table, ItemKind::grenade);
  item.use_time = weapon.fire_time;
  return item;
}

void read_weapons(const RulesTable& all, Rules& rules) {
  for (const RulesTable& table : all.tables()) {
    Weapon weapon{.id = table.name(),
                  .range = table.real("range", 1, 6000),
                  .fire_time = read_time(rules, table, "fire_time")};
    Item item = table.has("magazine") ? read_gun(table, rules, weapon)
                : table.has("fuse")   ? read_grenade(table, rules, weapon)
                                      : read_melee(table, weapon);
    item.weapon = static_cast<WeaponId>(rules.weapons.size());
    if (item.weapon != WeaponId::fists) weapon.item = add_item(rules, std::move(item));
    rules.weapons.push_back(std::move(weapon));
  }
}

void read_car(const RulesTable& table, const RulesTable& set, Rules& rules) {
  rules.car = {.per_player = set.real("cars_per_player", 0, 2),
               .radius = table.real("radius", 40, 100),
               .speed = table.real("speed", 100, 1500),
               .acceleration = table.real("acceleration", 100, 10'000),
               .braking = table.real("braking", 100, 10'000),
               .turn_rate = table.real("turn_rate", 30, 400),
               .weapon = static_cast<WeaponId>(rules.weapons.size())};
  rules.weapons.push_back(
      {.id = "car", .kind = WeaponKind::car, .body_damage = table.real("damage", 0, 10'000)});
}

std::vector<ItemId> read_items(const Rules& rules, const RulesTable& table, std::string_view key) {
  std::vector<ItemId> items;
  for (const std::string& id : table.words(key, 10)) {
    if (const auto item = find_item(rules, id)) {
      items.push_back(*item);
    } else {
      table.refuse(key, fmt::format("there is no item called {:?}", id));
    }
  }
  return items;
}

void read_airdrop(const RulesTable& file, const RulesTable& set, Rules& rules) {
  const RulesTable table = file.table("airdrop");
  // Read before the crate is an item, so that it cannot hold itself.
  std::vector<ItemId> always = read_items(rules, table, "always");
  rules.airdrop = {.count = set.whole("airdrops", 0, 50),
                   .fall_time = read_time(rules, table, "fall_time"),
                   .mark_time = read_time(rules, table, "mark_time"),
                   .crate = add_item(rules, {.id = "supply_crate", .kind = ItemKind::supply_crate}),
                   .always = std::move(always),
                   .finds = table.whole("finds", 0, 10),
                   .loot = read_odds(rules, file.table("loot"), "airdrop")};
}

}  // namespace

Ticks read_time(const Rules& rules, const RulesTable& table, std::string_view key) {
  return std::max(1, rules.ticks(table.real(key, 0.01F, 600)));
}

LootTable read_odds(const Rules& rules, const RulesTable& parent, std::string_view key) {
  const RulesTable table = parent.table(key);
  LootTable weights;
  for (const Item& item : rules.items)
    weights.push_back(table.has(item.id) ? table.whole(item.id, 0, 1000) : 0);
  if (std::reduce(weights.begin(), weights.end()) == 0) parent.refuse(key, "needs an item with odds above 0");
  return weights;
}

void read_things(const RulesTable& file, const RulesTable& set, Rules& rules) {
  read_supplies(file, rules);
  read_weapons(file.table("weapons"), rules);
  read_car(file.table("car"), set, rules);
  read_airdrop(file, set, rules);
  const RulesTable smoke = file.table("smoke");
  rules.smoke = {smoke.real("radius", 50, 600), read_time(rules, smoke, "time"), smoke.real("sight", 0, 600)};
  const RulesTable loot = file.table("loot");
  rules.loot = {.start = read_items(rules, loot, "start"),
                .start_reach = loot.real("start_reach", 150, 1000),
                .piles_per_player = set.real("piles_per_player", 0, 20),
                .floor = read_odds(rules, set, "floor"),
                .crate = read_odds(rules, set, "crate")};
}

void note_what_is_in_play(Rules& rules) {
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
  const auto has_buildings = [&](LandId land) { return rules[land].buildings_per_100_tiles > 0; };
  if (std::ranges::any_of(rules.map.lands, has_buildings)) {
    for (const BuildingKind& kind : rules.buildings) admit_from(kind.loot);
  }
  std::erase_if(rules.scopes, [&](ItemId scope) { return !rules[scope].in_play; });
}

}  // namespace parlor::royale
