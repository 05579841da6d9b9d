#include "royale/io/item_rules.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "engine/quote.hpp"
#include "royale/errors.hpp"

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

Item stackable(const ContentValue& table, ItemKind kind) {
  return {.id = table.name(),
          .kind = kind,
          .stack = table["stack"].whole(1, 999),
          .limit = table["limit"].whole(1, 999)};
}

void read_supplies(const ContentValue& file, Rules& rules) {
  for (const ContentValue& table : file["ammo"].members()) add_item(rules, stackable(table, ItemKind::ammo));
  for (const ContentValue& table : file["medicine"].members()) {
    Item item = stackable(table, ItemKind::medicine);
    item.restores = table["restores"].real(0, 1);
    item.use_time = read_time(rules, table["use_time"]);
    add_item(rules, std::move(item));
  }
  const auto armour = [&](const char* id, ItemKind kind) {
    return add_item(rules, {.id = id, .kind = kind, .absorbs = file["armour"][id]["absorbs"].real(0, 1)});
  };
  rules.helmet = armour("helmet", ItemKind::helmet);
  rules.vest = armour("vest", ItemKind::vest);
  for (const ContentValue& table : file["scopes"].members()) {
    rules.scopes.push_back(add_item(
        rules, {.id = table.name(), .kind = ItemKind::scope, .view_scale = table["view_scale"].real(1, 2)}));
  }
}

/// These three return what the weapon is while it lies on the ground.
Item read_melee(const ContentValue& table, Weapon& weapon) {
  weapon.kind = WeaponKind::melee;
  weapon.body_damage = table["body_damage"].real(0, 10'000);
  weapon.head_damage = table["head_damage"].real(0, 10'000);
  return {.id = weapon.id, .kind = ItemKind::melee};
}

Item read_gun(const ContentValue& table, const Rules& rules, Weapon& weapon) {
  weapon.body_damage = table["body_damage"].real(0, 10'000);
  weapon.head_damage = table["head_damage"].real(0, 10'000);
  weapon.magazine = table["magazine"].whole(1, 999);
  weapon.pellets = table["pellets"].whole(1, 20);
  weapon.spread = table["spread"].real(0, 180);
  weapon.reload_time = read_time(rules, table["reload_time"]);
  weapon.view_scale = table["view_scale"].real(1, 2);
  const auto ammo = find_item(rules, table["ammo"].word());
  if (!ammo || rules[*ammo].kind != ItemKind::ammo) table["ammo"].refuse(errors::not_ammo());
  weapon.ammo = ammo.value_or(ItemId{});
  return {.id = weapon.id, .kind = ItemKind::gun, .stack = weapon.magazine};
}

Item read_grenade(const ContentValue& table, const Rules& rules, Weapon& weapon) {
  weapon.kind = WeaponKind::grenade;
  weapon.fuse = read_time(rules, table["fuse"]);
  if (table["blast"].exists()) {
    weapon.blast = table["blast"].real(10, 1000);
    weapon.body_damage = table["damage"].real(0, 10'000);
  }
  Item item = stackable(table, ItemKind::grenade);
  item.use_time = weapon.fire_time;
  return item;
}

void read_weapons(const ContentValue& all, Rules& rules) {
  for (const ContentValue& table : all.members()) {
    Weapon weapon{.id = table.name(),
                  .range = table["range"].real(1, 6000),
                  .fire_time = read_time(rules, table["fire_time"])};
    Item item = table["magazine"].exists() ? read_gun(table, rules, weapon)
                : table["fuse"].exists()   ? read_grenade(table, rules, weapon)
                                           : read_melee(table, weapon);
    item.weapon = static_cast<WeaponId>(rules.weapons.size());
    if (item.weapon != WeaponId::fists) weapon.item = add_item(rules, std::move(item));
    rules.weapons.push_back(std::move(weapon));
  }
}

void read_car(const ContentValue& table, const ContentValue& set, Rules& rules) {
  rules.car = {.per_player = set["cars_per_player"].real(0, 2),
               .radius = table["radius"].real(40, 100),
               .speed = table["speed"].real(100, 1500),
               .acceleration = table["acceleration"].real(100, 10'000),
               .braking = table["braking"].real(100, 10'000),
               .turn_rate = table["turn_rate"].real(30, 400),
               .weapon = static_cast<WeaponId>(rules.weapons.size())};
  rules.weapons.push_back(
      {.id = "car", .kind = WeaponKind::car, .body_damage = table["damage"].real(0, 10'000)});
}

std::vector<ItemId> read_items(const Rules& rules, const ContentValue& value) {
  std::vector<ItemId> items;
  for (const std::string& id : value.words(10)) {
    if (const auto item = find_item(rules, id)) {
      items.push_back(*item);
    } else {
      value.refuse(errors::unknown_item(in_quotes(id)));
    }
  }
  return items;
}

void read_airdrop(const ContentValue& file, const ContentValue& set, Rules& rules) {
  const ContentValue table = file["airdrop"];
  // Read before the crate is an item, so that it cannot hold itself.
  std::vector<ItemId> always = read_items(rules, table["always"]);
  rules.airdrop = {.count = set["airdrops"].whole(0, 50),
                   .fall_time = read_time(rules, table["fall_time"]),
                   .mark_time = read_time(rules, table["mark_time"]),
                   .crate = add_item(rules, {.id = "supply_crate", .kind = ItemKind::supply_crate}),
                   .always = std::move(always),
                   .finds = table["finds"].whole(0, 10),
                   .loot = read_odds(rules, file["loot"]["airdrop"])};
}

}  // namespace

Ticks read_time(const Rules& rules, const ContentValue& value) {
  return std::max(1, rules.ticks(value.real(0.01F, 600)));
}

LootTable read_odds(const Rules& rules, const ContentValue& value) {
  LootTable weights;
  for (const Item& item : rules.items) weights.push_back(value[item.id].whole(0, 1000));
  if (std::reduce(weights.begin(), weights.end()) == 0) value.refuse(errors::no_odds());
  return weights;
}

void read_equipment(const ContentValue& file, const ContentValue& set, Rules& rules) {
  read_supplies(file, rules);
  read_weapons(file["weapons"], rules);
  read_car(file["car"], set, rules);
  read_airdrop(file, set, rules);
  const ContentValue smoke = file["smoke"];
  rules.smoke = {smoke["radius"].real(50, 600), read_time(rules, smoke["time"]), smoke["sight"].real(0, 600)};
  const ContentValue loot = file["loot"];
  rules.loot = {.start = read_items(rules, loot["start"]),
                .start_reach = loot["start_reach"].real(150, 1000),
                .piles_per_player = set["piles_per_player"].real(0, 20),
                .floor = read_odds(rules, set["floor"]),
                .crate = read_odds(rules, set["crate"])};
}

void mark_items_in_play(Rules& rules) {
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
