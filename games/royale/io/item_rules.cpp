#include "royale/io/item_rules.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include <cmath>
#include "core/mapped.hpp"
#include "engine/errors.hpp"
#include "royale/errors.hpp"

namespace parlor::royale {

namespace {

constexpr std::string_view items_group = "items";
// Together with the built-in items, these come to `max_item_kinds`.
const KindTable weapon_table{.group = items_group, .max_added = 16, .has_tone = true};
const KindTable ammo_table{.group = items_group, .max_added = 4};
const KindTable medicine_table{.group = items_group, .max_added = 3};
const KindTable armour_table{.group = items_group, .max_added = 4};
const KindTable scope_table{.group = items_group, .max_added = 2};

// What a gun in a visitor's pack may put in the air.
constexpr int most_pellets_a_second = 25;
constexpr int most_pellets_in_flight = 12;

std::vector<std::string> item_ids(const Rules& rules) { return mapped(rules.items, std::mem_fn(&Item::id)); }

ItemId add_item(Rules& rules, Item item) {
  rules.items.push_back(std::move(item));
  return static_cast<ItemId>(rules.items.size() - 1);
}

/// All the tables of items share their names, with each other and with what else can kill or lie about.
std::vector<ContentValue> item_kinds(const ContentValue& file, const char* key, const KindTable& table) {
  std::vector<ContentValue> kinds = file[key].kinds(table);
  for (const ContentValue& kind : kinds) {
    const auto has_it = [&](std::string_view other) {
      return other != key && std::ranges::count(file[other].entries(), kind.name(), &ContentValue::name) > 0;
    };
    if (kind.bases().empty()) continue;
    if (std::ranges::any_of(std::array{"weapons", "ammo", "medicine", "armour", "scopes"}, has_it) ||
        std::ranges::count(std::array<std::string_view, 3>{"car", "supply_crate", "zone"}, kind.name()) > 0)
      kind.refuse(errors::kind_name_taken());
  }
  return kinds;
}

const std::string& built_in_id(const ContentValue& kind) {
  return kind.bases().empty() ? kind.name() : kind.bases().back();
}

Item stackable(const ContentValue& table, ItemKind kind) {
  const int most = kind == ItemKind::grenade ? 6 : 999;
  return {.id = table.name(),
          .kind = kind,
          .stack = table["stack"].in_packs(1, most).whole(1, 999),
          .limit = table["limit"].in_packs(1, most).whole(1, 999)};
}

void read_supplies(const ContentValue& file, Rules& rules) {
  for (const ContentValue& table : item_kinds(file, "ammo", ammo_table))
    add_item(rules, stackable(table, ItemKind::ammo));
  for (const ContentValue& table : item_kinds(file, "medicine", medicine_table)) {
    Item item = stackable(table, ItemKind::medicine);
    item.restores = table["restores"].real(0, 1);
    item.use_time = read_time(rules, table["use_time"]);
    add_item(rules, std::move(item));
  }
  for (const ContentValue& table : item_kinds(file, "armour", armour_table)) {
    const bool is_helmet = built_in_id(table) == "helmet";
    (is_helmet ? rules.helmets : rules.vests)
        .push_back(add_item(rules, {.id = table.name(),
                                    .kind = is_helmet ? ItemKind::helmet : ItemKind::vest,
                                    .absorbs = table["absorbs"].real(0, 1)}));
  }
  for (const ContentValue& table : item_kinds(file, "scopes", scope_table)) {
    rules.scopes.push_back(add_item(rules, {.id = table.name(),
                                            .kind = ItemKind::scope,
                                            .view_scale = table["view_scale"].in_packs(1, 1.5).real(1, 2)}));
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
  weapon.view_scale = table["view_scale"].in_packs(1, 1.5).real(1, 2);
  std::vector<std::string> ammo_ids = item_ids(rules);
  ammo_ids.resize(std::ranges::count(rules.items, ItemKind::ammo, &Item::kind));
  weapon.ammo = table["ammo"].one_of<ItemId>(ammo_ids);
  return {.id = weapon.id, .kind = ItemKind::gun, .stack = weapon.magazine};
}

Item read_grenade(const ContentValue& table, const Rules& rules, Weapon& weapon) {
  weapon.kind = WeaponKind::grenade;
  weapon.fuse = read_time(rules, table["fuse"]);
  weapon.blast = table["blast"].in_packs(10, 500).real_if_any(10, 1000).value_or(0);
  if (weapon.blast > 0) weapon.body_damage = table["damage"].real(0, 10'000);
  Item item = stackable(table, ItemKind::grenade);
  item.use_time = weapon.fire_time;
  return item;
}

void check_rate_of_fire(const ContentValue& table, const Weapon& weapon, const Rules& rules) {
  const float rate = static_cast<float>(weapon.pellets) / rules.seconds(weapon.fire_time);
  if (table.origin() == RulesOrigin::visitor && weapon.kind != WeaponKind::grenade &&
      (rate > most_pellets_a_second || rate * weapon.range / rules.bullet_speed > most_pellets_in_flight)) {
    table["fire_time"].refuse(
        errors::fires_too_much({.rate = most_pellets_a_second, .flying = most_pellets_in_flight}));
  }
}

/// Its damage a second, reloading included, with some credit for its range.
float power_of(const Weapon& weapon) {
  const int shots = std::max(1, weapon.magazine);
  const float damage =
      (3 * weapon.body_damage + weapon.head_damage) * static_cast<float>(weapon.pellets * shots);
  return (damage + 1) / static_cast<float>(shots * weapon.fire_time + weapon.reload_time) *
         std::sqrt(weapon.range);
}

void read_weapons(const ContentValue& file, Rules& rules) {
  for (const ContentValue& table : item_kinds(file, "weapons", weapon_table)) {
    Weapon weapon{.id = table.name(),
                  .range = table["range"].in_packs(1, 2500).real(1, 6000),
                  .fire_time = read_time(rules, table["fire_time"])};
    // A weapon is of the same sort as its base.
    Item item = table["magazine"].is_in_defaults() ? read_gun(table, rules, weapon)
                : table["fuse"].is_in_defaults()   ? read_grenade(table, rules, weapon)
                                                   : read_melee(table, weapon);
    for (const char* key : {"magazine", "fuse"}) {
      if (table[key].exists() && !table[key].is_in_defaults())
        table[key].refuse(errors::not_for_this_weapon());
    }
    check_rate_of_fire(table, weapon, rules);
    const auto base = std::ranges::find(rules.weapons, built_in_id(table), &Weapon::id);
    if (base != rules.weapons.end())
      weapon.appeal = std::clamp(std::sqrt(power_of(weapon) / power_of(*base)), 0.2F, 3.0F);
    item.weapon = static_cast<WeaponId>(rules.weapons.size());
    if (item.weapon != WeaponId::fists) weapon.item = add_item(rules, std::move(item));
    rules.weapons.push_back(std::move(weapon));
  }
}

void read_car(const ContentValue& table, const ContentValue& set, Rules& rules) {
  rules.car = {.per_player = set["cars_per_player"].in_packs(0, 0.5).real(0, 2),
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
  const std::vector<std::string> ids = item_ids(rules);
  return mapped(value.in_packs(0, 6).list(0, 10),
                [&](const ContentValue& name) { return name.one_of<ItemId>(ids); });
}

void read_airdrop(const ContentValue& file, const ContentValue& set, Rules& rules) {
  const ContentValue table = file["airdrop"];
  // Read before the crate is an item, so that it cannot hold itself.
  std::vector<ItemId> always = read_items(rules, table["always"]);
  rules.airdrop = {.count = set["airdrops"].in_packs(0, 6).whole(0, 50),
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
  for (const Item& item : rules.items)
    weights.push_back(
        item.kind == ItemKind::supply_crate ? 0 : value.for_kind(items_group, item.id).whole(0, 1000));
  if (std::reduce(weights.begin(), weights.end()) == 0) value.refuse(errors::no_odds());
  return weights;
}

void read_equipment(const ContentValue& file, const ContentValue& set, Rules& rules) {
  read_supplies(file, rules);
  read_weapons(file, rules);
  read_car(file["car"], set, rules);
  read_airdrop(file, set, rules);
  const ContentValue smoke = file["smoke"];
  rules.smoke = {smoke["radius"].real(50, 600), read_time(rules, smoke["time"].in_packs(0.01, 20)),
                 smoke["sight"].real(0, 600)};
  const ContentValue loot = file["loot"];
  rules.loot = {.start = read_items(rules, loot["start"]),
                .start_reach = loot["start_reach"].real(150, 1000),
                .piles_per_player = set["piles_per_player"].in_packs(0, 6).real(0, 20),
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
