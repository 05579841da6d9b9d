#include "royale/shared/match_info.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "royale/shared/equipment_codec.hpp"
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
                  .switch_time = from.switch_ticks(),
                  .max_perks = from.max_perks(),
                  .boost_heals = from.boost_heals(),
                  .boost_speed = from.boost_speed(),
                  .boost_limit = from.boost_limit_ticks()};
  rules.team = {.knock_health = from.knock_health(),
                .revive_time = from.revive_ticks(),
                .revive_reach = from.revive_reach(),
                .call_time = from.call_ticks()};
  rules.view.size = {from.view_width(), from.view_height()};
  rules.view.window_reach = from.window_reach();
  rules.map.road_width = from.road_width();
  rules.flight.glide_time = from.glide_ticks();
  if (const auto* ladder = from.ladder())
    rules.goals.ladder = mapped(*ladder, [](std::uint8_t id) { return ItemId{id}; });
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
  unpack_equipment(from, rules);
  for (const fb::ObstacleKind* kind : *from.obstacle_kinds()) {
    rules.obstacles.push_back({.id = kind->id()->str(),
                               .square = kind->square(),
                               .radius = kind->radius(),
                               .canopy = kind->canopy(),
                               .letter = static_cast<char>(kind->letter())});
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
    return in(weapon.view_scale, 0.1F, 10) && in(weapon.velocity, 0, 10) &&
           are_amounts({weapon.range, weapon.spread, weapon.blast}, 20'000) &&
           index(weapon.ammo) < max_item_kinds;
  };
  const auto works_sanely = [&](const Item& item) {
    return in(item.restores, 0, 100) && in(item.view_scale, 0.1F, 10) &&
           index(item.weapon) < rules.weapons.size();
  };
  const CarRules& car = rules.car;
  return in(rules.tick_rate, 1, 1000) && in(match_info.team_size, 1, 100) &&
         index(match_info.goal) < goal_names.size() && !rules.weapons.empty() &&
         rules.items.size() <= max_item_kinds && match_info.landscape.walls.width() > 2 &&
         in(rules.map.building_wall, 0, rules.map.tile) && in(rules.river.slows_to, 0, 1) &&
         are_amounts({rules.river.width, car.radius, rules.map.road_width}, 10 * rules.map.tile) &&
         are_amounts({car.speed, car.acceleration, car.braking, car.turn_rate, rules.smoke.radius,
                      rules.smoke.sight, rules.view.window_reach},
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
  const auto weapons =
      pack_each(builder, rules.weapons, [&](const Weapon& weapon) { return pack_weapon(builder, weapon); });
  const auto items =
      pack_each(builder, rules.items, [&](const Item& item) { return pack_item(builder, item); });
  const auto kinds = pack_each(builder, rules.obstacles, [&](const ObstacleKind& kind) {
    return fb::CreateObstacleKindDirect(builder, kind.id.c_str(), kind.square, kind.radius, kind.canopy,
                                        kind.letter);
  });
  const auto ladder =
      builder.CreateVector(mapped(rules.goals.ladder, [](ItemId id) { return std::to_underlying(id); }));
  const auto& [from, to, leaves, arrives] = match_info.flight;
  const fb::Flight flight(spot_of(from), spot_of(to), since_start(leaves), since_start(arrives));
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
  table.add_goal(static_cast<fb::Goal>(match_info.goal));
  table.add_flight(&flight);
  table.add_glide_ticks(rules.flight.glide_time);
  table.add_ladder(ladder);
  table.add_road_width(rules.map.road_width);
  table.add_window_reach(rules.view.window_reach);
  table.add_call_ticks(rules.team.call_time);
  table.add_max_perks(rules.player.max_perks);
  table.add_boost_heals(rules.player.boost_heals);
  table.add_boost_speed(rules.player.boost_speed);
  table.add_boost_limit_ticks(rules.player.boost_limit);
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
  MatchInfo match_info{std::move(rules), std::move(*landscape), table.team_size(),
                       static_cast<Goal>(table.goal())};
  if (const fb::Flight* flight = table.flight()) {
    match_info.flight = {point_at(flight->start()), point_at(flight->end()),
                         Tick{std::max(0, flight->leaves())}, Tick{std::max(0, flight->arrives())}};
  }
  return is_plausible(match_info) ? std::optional(std::move(match_info)) : std::nullopt;
}

}  // namespace parlor::royale
