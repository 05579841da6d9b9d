#include "royale/shared/match_info.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "royale/shared/landscape_codec.hpp"
#include "royale_generated.h"

namespace parlor::royale {

namespace {

Rules unpack_rules(const fb::MatchInfo& from) {
  Rules rules;
  rules.tick_rate = from.tick_rate();
  rules.send_interval = from.send_interval();
  rules.player = {.health = from.health(),
                  .body_radius = from.body_radius(),
                  .hand_reach = from.hand_reach(),
                  .speed = from.speed(),
                  .healing_speed = from.healing_speed(),
                  .crawling_speed = from.crawling_speed(),
                  .pickup_reach = from.pickup_reach(),
                  .switch_time = from.switch_ticks()};
  rules.team = {.knock_health = from.knock_health(),
                .revive_time = from.revive_ticks(),
                .revive_reach = from.revive_reach()};
  rules.view.size = {from.view_width(), from.view_height()};
  rules.bullet_speed = from.bullet_speed();
  rules.map.tile = from.tile();
  rules.map.building_wall = from.building_wall();
  rules.door = ObstacleKindId{from.door_kind()};
  rules.river = {.width = from.river_width(), .slows_to = from.river_slows_to()};
  rules.car = {.radius = from.car_radius(),
               .speed = from.car_speed(),
               .acceleration = from.car_acceleration(),
               .braking = from.car_braking(),
               .turn_rate = from.car_turn_rate()};
  rules.smoke = {.radius = from.smoke_radius(), .sight = from.smoke_sight()};
  rules.airdrop.fall_time = from.airdrop_fall_ticks();
  for (const fb::Weapon* weapon : *from.weapons()) {
    const auto kind = rules.weapons.empty() ? WeaponKind::melee : static_cast<WeaponKind>(weapon->kind());
    rules.weapons.push_back({.id = weapon->id()->str(),
                             .kind = kind,
                             .range = weapon->range(),
                             .magazine = weapon->magazine(),
                             .pellets = weapon->pellets(),
                             .spread = weapon->spread(),
                             .fire_time = weapon->fire_ticks(),
                             .reload_time = weapon->reload_ticks(),
                             .view_scale = weapon->view_scale(),
                             .ammo = ItemId{weapon->ammo()},
                             .blast = weapon->blast()});
  }
  for (const fb::Item* item : *from.items()) {
    const auto kind = static_cast<ItemKind>(item->kind());
    if (kind == ItemKind::helmet) rules.helmets.push_back(static_cast<ItemId>(rules.items.size()));
    if (kind == ItemKind::vest) rules.vests.push_back(static_cast<ItemId>(rules.items.size()));
    if (kind == ItemKind::scope) rules.scopes.push_back(static_cast<ItemId>(rules.items.size()));
    rules.items.push_back({.id = item->id()->str(),
                           .kind = kind,
                           .limit = item->limit(),
                           .weapon = WeaponId{item->weapon()},
                           .restores = item->restores(),
                           .use_time = item->use_ticks(),
                           .absorbs = item->absorbs(),
                           .view_scale = item->view_scale(),
                           .in_play = item->in_play()});
  }
  for (const fb::ObstacleKind* kind : *from.obstacle_kinds()) {
    rules.obstacles.push_back({.id = kind->id()->str(),
                               .square = kind->square(),
                               .radius = kind->radius(),
                               .canopy = kind->canopy()});
  }
  return rules;
}

/// Also false for NaN.
template <class T>
bool in(T value, std::type_identity_t<T> low, std::type_identity_t<T> high) {
  return value >= low && value <= high;
}

bool are_amounts(std::initializer_list<float> values, float most) {
  return std::ranges::all_of(values, [most](float value) { return in(value, 0, most); });
}

/// A replay's match info is untrusted. These bounds are far wider than a rules file's.
bool is_plausible(const MatchInfo& match_info) {
  const Rules& rules = match_info.rules;
  const PlayerRules& player = rules.player;
  const auto fits = [](const ObstacleKind& kind) { return are_amounts({kind.radius, kind.canopy}, 1000); };
  const auto shoots_sanely = [](const Weapon& weapon) {
    return in(weapon.view_scale, 0.1F, 10) &&
           are_amounts({weapon.range, weapon.spread, weapon.blast}, 20'000) &&
           index(weapon.ammo) < max_item_kinds;
  };
  const auto works_sanely = [&](const Item& item) {
    return in(item.restores, 0, 100) && in(item.view_scale, 0.1F, 10) &&
           index(item.weapon) < rules.weapons.size();
  };
  const CarRules& car = rules.car;
  return in(rules.tick_rate, 1, 1000) && in(match_info.team_size, 1, max_team_size) &&
         !rules.weapons.empty() && rules.items.size() <= max_item_kinds &&
         match_info.landscape.walls.width() > 2 && in(rules.map.building_wall, 0, rules.map.tile) &&
         in(rules.river.slows_to, 0, 1) &&
         are_amounts({rules.river.width, car.radius}, 10 * rules.map.tile) &&
         are_amounts(
             {car.speed, car.acceleration, car.braking, car.turn_rate, rules.smoke.radius, rules.smoke.sight},
             20'000) &&
         in(rules.map.tile, 10, 1000) && in(rules.view.size.x, 100, 20'000) &&
         in(rules.view.size.y, 100, 20'000) &&
         are_amounts({player.body_radius, player.hand_reach, player.pickup_reach, rules.team.revive_reach},
                     1000) &&
         are_amounts({rules.bullet_speed, player.speed, player.healing_speed, player.crawling_speed,
                      player.health, rules.team.knock_health},
                     100'000) &&
         std::ranges::all_of(rules.obstacles, fits) && std::ranges::all_of(rules.weapons, shoots_sanely) &&
         std::ranges::all_of(rules.items, works_sanely);
}

}  // namespace

flatbuffers::Offset<fb::MatchInfo> pack_match_info(flatbuffers::FlatBufferBuilder& builder,
                                                   const MatchInfo& match_info) {
  const Rules& rules = match_info.rules;
  const auto weapons = pack_each(builder, rules.weapons, [&](const Weapon& weapon) {
    return fb::CreateWeaponDirect(builder, weapon.id.c_str(), weapon.range, weapon.magazine, weapon.pellets,
                                  weapon.spread, weapon.fire_time, weapon.reload_time, weapon.view_scale,
                                  std::to_underlying(weapon.ammo), static_cast<fb::WeaponKind>(weapon.kind),
                                  weapon.blast);
  });
  const auto items = pack_each(builder, rules.items, [&](const Item& item) {
    return fb::CreateItemDirect(builder, item.id.c_str(), static_cast<fb::ItemKind>(item.kind), item.limit,
                                std::to_underlying(item.weapon), item.restores, item.use_time,
                                item.view_scale, item.in_play, item.absorbs);
  });
  const auto kinds = pack_each(builder, rules.obstacles, [&](const ObstacleKind& kind) {
    return fb::CreateObstacleKindDirect(builder, kind.id.c_str(), kind.square, kind.radius, kind.canopy);
  });
  const PackedLandscape landscape(builder, match_info.landscape, rules);

  fb::MatchInfoBuilder table(builder);
  table.add_tick_rate(rules.tick_rate);
  table.add_send_interval(rules.send_interval);
  table.add_health(rules.player.health);
  table.add_body_radius(rules.player.body_radius);
  table.add_hand_reach(rules.player.hand_reach);
  table.add_speed(rules.player.speed);
  table.add_healing_speed(rules.player.healing_speed);
  table.add_crawling_speed(rules.player.crawling_speed);
  table.add_pickup_reach(rules.player.pickup_reach);
  table.add_switch_ticks(rules.player.switch_time);
  table.add_knock_health(rules.team.knock_health);
  table.add_revive_ticks(rules.team.revive_time);
  table.add_revive_reach(rules.team.revive_reach);
  table.add_view_width(rules.view.size.x);
  table.add_view_height(rules.view.size.y);
  table.add_bullet_speed(rules.bullet_speed);
  table.add_tile(rules.map.tile);
  table.add_weapons(weapons);
  table.add_items(items);
  table.add_obstacle_kinds(kinds);
  table.add_team_size(match_info.team_size);
  table.add_door_kind(std::to_underlying(rules.door));
  table.add_building_wall(rules.map.building_wall);
  table.add_river_width(rules.river.width);
  table.add_river_slows_to(rules.river.slows_to);
  table.add_car_radius(rules.car.radius);
  table.add_car_speed(rules.car.speed);
  table.add_car_acceleration(rules.car.acceleration);
  table.add_car_braking(rules.car.braking);
  table.add_car_turn_rate(rules.car.turn_rate);
  table.add_smoke_radius(rules.smoke.radius);
  table.add_smoke_sight(rules.smoke.sight);
  table.add_airdrop_fall_ticks(rules.airdrop.fall_time);
  landscape.add_to(table);
  return table.Finish();
}

Buffer encode_match_info(const MatchInfo& match_info) {
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(pack_match_info(builder, match_info));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

std::optional<MatchInfo> decode_match_info(Bytes message) {
  if (!flatbuffers::Verifier(message.data(), message.size()).VerifyBuffer<fb::MatchInfo>())
    return std::nullopt;
  const auto& table = *flatbuffers::GetRoot<fb::MatchInfo>(message.data());
  Rules rules = unpack_rules(table);
  auto landscape = unpack_landscape(table, rules);
  if (!landscape) return std::nullopt;
  MatchInfo match_info{std::move(rules), std::move(*landscape), table.team_size()};
  return is_plausible(match_info) ? std::optional(std::move(match_info)) : std::nullopt;
}

}  // namespace parlor::royale
