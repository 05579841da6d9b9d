#include "royale/io/weapon_rules.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "royale/errors.hpp"

namespace parlor::royale {

namespace {

// What a gun in a visitor's pack may put in the air.
constexpr int most_pellets_a_second = 25;
constexpr int most_pellets_in_flight = 12;
constexpr float pellets_for_a_blast = 8;

constexpr auto shot_names =
    std::to_array<std::string_view>({"bullet", "bolt", "beam", "flame", "shell", "rocket"});

float read_blast(const ContentValue& table) {
  return table["blast"].in_packs(0, 500).real_if_any(0, 1000).value_or(0);
}

void read_blow(const ContentValue& table, Weapon& weapon) {
  weapon.body_damage = table["body_damage"].real(0, 10'000);
  weapon.head_damage = table["head_damage"].real(0, 10'000);
  weapon.slows_to = table["slows_to"].real_if_any(0.1F, 1).value_or(1);
}

void read_action(const ContentValue& table, const Rules& rules, Weapon& weapon) {
  weapon.burst = table["burst"].whole_if_any(1, 10).value_or(1);
  weapon.burst_time = std::max(1, read_time_if_any(rules, table["burst_time"]));
  const Ticks spin_time = read_time_if_any(rules, table["spin_time"]);
  weapon.spins = spin_time > 0;
  weapon.wind_time = std::max(spin_time, read_time_if_any(rules, table["charge_time"]));
  weapon.reload_rounds = table["reload_rounds"].whole(0, 999);
  weapon.velocity = table["velocity"].real_if_any(0.2F, 5).value_or(1);
  weapon.blast = read_blast(table);
  weapon.blast_damage = table["blast_damage"].real_if_any(0, 10'000).value_or(0);
  weapon.silent = table["silent"].flag();
  weapon.akimbo = table["akimbo"].flag();
  weapon.shot = table["shot"].choice_if_any<ShotLook>(shot_names).value_or(ShotLook::bullet);
}

/// These three return what the weapon is while it lies on the ground.
Item read_melee(const ContentValue& table, Weapon& weapon) {
  weapon.kind = WeaponKind::melee;
  read_blow(table, weapon);
  return {.id = weapon.id, .kind = ItemKind::melee};
}

Item read_gun(const ContentValue& table, const Rules& rules, Weapon& weapon) {
  read_blow(table, weapon);
  read_action(table, rules, weapon);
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
  weapon.blast = read_blast(table);
  if (weapon.blast > 0) weapon.blast_damage = table["damage"].real(0, 10'000);
  weapon.on_contact = table["on_contact"].flag();
  weapon.burn_time = read_time_if_any(rules, table["burn_time"].in_packs(0, 10));
  Item item = stackable(table, ItemKind::grenade);
  item.use_time = weapon.fire_time;
  return item;
}

void check_rate_of_fire(const ContentValue& table, const Weapon& weapon, const Rules& rules) {
  if (table.origin() != RulesOrigin::visitor || !table.is_in_file() || weapon.kind == WeaponKind::grenade)
    return;
  const Ticks cycle = std::max(weapon.cycle(), weapon.magazine == 1 ? weapon.reload_time : 0);
  const float rate = static_cast<float>(weapon.pellets * weapon.burst) / rules.seconds(cycle);
  if (rate * (weapon.blast > 0 ? pellets_for_a_blast : 1.0F) > most_pellets_a_second ||
      rate * weapon.range / (rules.bullet_speed * weapon.velocity) > most_pellets_in_flight) {
    table["fire_time"].refuse(
        errors::fires_too_much({.rate = most_pellets_a_second, .flying = most_pellets_in_flight}));
  }
}

/// Its damage a second, reloading included, with some credit for its range.
float power_of(const Weapon& weapon) {
  const int shots = std::max(1, weapon.magazine);
  const int reloads =
      weapon.reload_rounds > 0 ? (shots + weapon.reload_rounds - 1) / weapon.reload_rounds : 1;
  const float damage = (3 * (weapon.body_damage + weapon.blast_damage) + weapon.head_damage) *
                       static_cast<float>(weapon.pellets * shots);
  const float time = static_cast<float>(shots * weapon.cycle()) / static_cast<float>(weapon.burst) +
                     static_cast<float>(reloads * weapon.reload_time);
  return (damage + 1) / time * std::sqrt(weapon.range);
}

void read_weapon(const ContentValue& table, Rules& rules) {
  Weapon weapon{.id = table.name(),
                .range = table["range"].in_packs(1, 2500).real(1, 6000),
                .fire_time = read_time(rules, table["fire_time"])};
  // A weapon is of the same sort as its base.
  Item item = table["magazine"].is_in_defaults() ? read_gun(table, rules, weapon)
              : table["fuse"].is_in_defaults()   ? read_grenade(table, rules, weapon)
                                                 : read_melee(table, weapon);
  for (const char* key : {"magazine", "fuse"}) {
    if (table[key].exists() && !table[key].is_in_defaults()) table[key].refuse(errors::not_for_this_weapon());
  }
  check_rate_of_fire(table, weapon, rules);
  const std::string& base_id = table.bases().empty() ? table.name() : table.bases().back();
  const auto base = std::ranges::find(rules.weapons, base_id, &Weapon::id);
  if (base != rules.weapons.end())
    weapon.appeal = std::clamp(std::sqrt(power_of(weapon) / power_of(*base)), 0.2F, 3.0F);
  item.weapon = static_cast<WeaponId>(rules.weapons.size());
  if (item.weapon != WeaponId::fists) weapon.item = add_item(rules, table, std::move(item));
  rules.weapons.push_back(std::move(weapon));
}

void read_car(const ContentValue& table, const ContentValue& set, Rules& rules) {
  rules.car = {.per_player = set["cars_per_player"].in_packs(0, 0.5).real(0, 2),
               .radius = table["radius"].real(40, 100),
               .speed = table["speed"].real(100, 1500),
               .acceleration = table["acceleration"].real(100, 10'000),
               .braking = table["braking"].real(100, 10'000),
               .turn_rate = table["turn_rate"].real(30, 400),
               .weapon = static_cast<WeaponId>(rules.weapons.size()),
               .health = set["car_health"].real_if_any(0, 100'000).value_or(0)};
  rules.weapons.push_back(
      {.id = "car", .kind = WeaponKind::car, .body_damage = table["damage"].real(0, 10'000)});
}

void read_explosion(const ContentValue& table, Rules& rules) {
  rules.explosive = static_cast<WeaponId>(rules.weapons.size());
  rules.weapons.push_back({.id = "barrel",
                           .kind = WeaponKind::explosive,
                           .fuse = read_time(rules, table["fuse"]),
                           .blast = table["blast"].in_packs(10, 500).real(10, 1000),
                           .blast_damage = table["damage"].real(0, 10'000)});
}

}  // namespace

void read_weapons(const ContentValue& file, const ContentValue& set, Rules& rules) {
  for (const ContentValue& table : item_kinds(file, "weapons")) read_weapon(table, rules);
  read_car(file["car"], set, rules);
  read_explosion(file["explosion"], rules);
}

}  // namespace parlor::royale
