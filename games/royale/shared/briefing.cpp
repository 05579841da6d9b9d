#include "royale/shared/briefing.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "core/bit_stream.hpp"
#include "royale_generated.h"

namespace parlor::royale {

namespace {

constexpr int longest_side = 1024;

/// Walls are straight, so a tile is nearly always predicted by its neighbours above and to the left. The
/// prediction fails only at the corners of walls, and only the gaps between those are written.
bool predicted(const Grid<bool>& walls, TilePos tile) {
  const auto wall = [&](TilePos step) { return walls.contains(tile - step) && walls[tile - step]; };
  return (wall({1, 0}) != wall({0, 1})) != wall({1, 1});
}

Buffer encode_walls(const Grid<bool>& walls) {
  std::vector<int> gaps;
  int gap = 0;
  for (const TilePos tile : walls.bounds()) {
    if (walls[tile] == predicted(walls, tile)) {
      ++gap;
    } else {
      gaps.push_back(std::exchange(gap, 0));
    }
  }
  Buffer out;
  {
    BitWriter writer(out);
    writer.below(walls.width(), longest_side);
    writer.list(gaps, [&](int one) { writer.number(one, 1); });
  }
  return out;
}

std::optional<Grid<bool>> decode_walls(Bytes bytes) {
  BitReader reader(bytes);
  int side = 0;
  std::vector<int> gaps;
  reader.below(side, longest_side);
  reader.list(gaps, [&](int& one) { reader.number(one, 1); });
  if (!reader.finished()) return std::nullopt;

  Grid<bool> walls(side, side);
  auto gap = gaps.begin();
  for (const TilePos tile : walls.bounds()) {
    const bool surprise = gap != gaps.end() && (*gap)-- == 0;
    if (surprise) ++gap;
    walls[tile] = predicted(walls, tile) != surprise;
  }
  return walls;
}

Rules unpack_rules(const fb::Briefing& from) {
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
  for (const fb::Weapon* weapon : *from.weapons()) {
    rules.weapons.push_back({.id = weapon->id()->str(),
                             .range = weapon->range(),
                             .magazine = weapon->magazine(),
                             .pellets = weapon->pellets(),
                             .spread = weapon->spread(),
                             .fire_time = weapon->fire_ticks(),
                             .reload_time = weapon->reload_ticks(),
                             .view_scale = weapon->view_scale(),
                             .ammo = ItemId{weapon->ammo()}});
  }
  for (const fb::Item* item : *from.items()) {
    const auto kind = static_cast<ItemKind>(item->kind());
    if (kind == ItemKind::helmet) rules.helmet = static_cast<ItemId>(rules.items.size());
    if (kind == ItemKind::vest) rules.vest = static_cast<ItemId>(rules.items.size());
    rules.items.push_back({.id = item->id()->str(),
                           .kind = kind,
                           .limit = item->limit(),
                           .weapon = WeaponId{item->weapon()},
                           .restores = item->restores(),
                           .use_time = item->use_ticks()});
  }
  for (const fb::ObstacleKind* kind : *from.obstacle_kinds()) {
    rules.obstacles.push_back({.id = kind->id()->str(),
                               .square = kind->square(),
                               .radius = kind->radius(),
                               .canopy = kind->canopy()});
  }
  return rules;
}

/// False of a value that is not a number, too.
template <class T>
bool in(T value, std::type_identity_t<T> low, std::type_identity_t<T> high) {
  return value >= low && value <= high;
}

bool are_amounts(std::initializer_list<float> values, float most) {
  return std::ranges::all_of(values, [most](float value) { return in(value, 0, most); });
}

/// A replay's briefing may be from anybody. These bounds are far wider than a rules file's.
bool is_plausible(const Briefing& briefing) {
  const Rules& rules = briefing.rules;
  const PlayerRules& player = rules.player;
  const auto fits = [](const ObstacleKind& kind) { return are_amounts({kind.radius, kind.canopy}, 1000); };
  const auto shoots_sanely = [](const Weapon& weapon) {
    return in(weapon.view_scale, 0.1F, 10) && are_amounts({weapon.range, weapon.spread}, 20'000);
  };
  const auto heals_sanely = [](const Item& item) { return in(item.restores, 0, 100); };
  return in(rules.tick_rate, 1, 1000) && in(briefing.team_size, 1, max_team_size) && !rules.weapons.empty() &&
         briefing.walls.width() > 2 && in(rules.map.tile, 10, 1000) && in(rules.view.size.x, 100, 20'000) &&
         in(rules.view.size.y, 100, 20'000) &&
         are_amounts({player.body_radius, player.hand_reach, player.pickup_reach, rules.team.revive_reach},
                     1000) &&
         are_amounts({rules.bullet_speed, player.speed, player.healing_speed, player.crawling_speed,
                      player.health, rules.team.knock_health},
                     100'000) &&
         std::ranges::all_of(rules.obstacles, fits) && std::ranges::all_of(rules.weapons, shoots_sanely) &&
         std::ranges::all_of(rules.items, heals_sanely);
}

}  // namespace

flatbuffers::Offset<fb::Briefing> pack_briefing(flatbuffers::FlatBufferBuilder& builder,
                                                const Briefing& briefing) {
  const Rules& rules = briefing.rules;
  const auto tables = [&](const auto& all, auto pack) {
    std::vector<decltype(pack(all[0]))> packed;
    packed.reserve(all.size());
    for (const auto& one : all) packed.push_back(pack(one));
    return builder.CreateVector(packed);
  };
  const auto weapons = tables(rules.weapons, [&](const Weapon& weapon) {
    return fb::CreateWeaponDirect(builder, weapon.id.c_str(), weapon.range, weapon.magazine, weapon.pellets,
                                  weapon.spread, weapon.fire_time, weapon.reload_time, weapon.view_scale,
                                  std::to_underlying(weapon.ammo));
  });
  const auto items = tables(rules.items, [&](const Item& item) {
    return fb::CreateItemDirect(builder, item.id.c_str(), static_cast<fb::ItemKind>(item.kind), item.limit,
                                std::to_underlying(item.weapon), item.restores, item.use_time);
  });
  const auto kinds = tables(rules.obstacles, [&](const ObstacleKind& kind) {
    return fb::CreateObstacleKindDirect(builder, kind.id.c_str(), kind.square, kind.radius, kind.canopy);
  });
  const auto walls = builder.CreateVector(encode_walls(briefing.walls));

  fb::BriefingBuilder table(builder);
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
  table.add_team_size(briefing.team_size);
  table.add_walls(walls);
  return table.Finish();
}

Buffer encode_briefing(const Briefing& briefing) {
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(pack_briefing(builder, briefing));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

std::optional<Briefing> decode_briefing(Bytes message) {
  if (!flatbuffers::Verifier(message.data(), message.size()).VerifyBuffer<fb::Briefing>())
    return std::nullopt;
  const auto& table = *flatbuffers::GetRoot<fb::Briefing>(message.data());
  auto walls = decode_walls({table.walls()->data(), table.walls()->size()});
  if (!walls) return std::nullopt;
  Briefing briefing{unpack_rules(table), std::move(*walls), table.team_size()};
  return is_plausible(briefing) ? std::optional(std::move(briefing)) : std::nullopt;
}

}  // namespace parlor::royale
