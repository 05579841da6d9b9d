#include "royale/sim/loot.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "royale/shared/interaction.hpp"

namespace parlor::royale {

namespace {

ItemId draw_item(const LootTable& odds, Random& random) { return static_cast<ItemId>(draw(odds, random)); }

bool can_stand_at(const World& world, Vec2 place) {
  return world.terrain.settle({place, world.rules.player.body_radius}) == place;
}

/// A share of what is found in a place is that place's own kind of loot.
ItemId draw_item_at(const World& world, Vec2 point, const LootTable& usual, Random& random) {
  constexpr float local_share = 0.35F;
  const Place* place = world.rules.map.island ? world.map->landscape().place_at(point) : nullptr;
  const bool is_local =
      place != nullptr && !world.rules[place->land].loot.empty() && random.chance(local_share);
  return draw_item(is_local ? world.rules[place->land].loot : usual, random);
}

void drop_near(World& world, Player& player, ItemId item, int count) {
  add_pile(world,
           place_near(world, player.body.position, 0.95F * world.rules.player.pickup_reach, player.random),
           item, count);
}

void open_supply_crate(World& world, Vec2 place) {
  const AirdropRules& rules = world.rules.airdrop;
  Random random = Random::stream(world.seed, "supplies",
                                 static_cast<std::uint64_t>(place.x * world.map->size() + place.y));
  std::vector<ItemId> contents = rules.always;
  for (int i = 0; i < rules.finds; ++i) contents.push_back(draw_item(rules.loot, random));
  for (const ItemId item : contents)
    add_find(world, place_near(world, place, 2 * world.rules.player.pickup_reach, random), item, random);
  world.effects.push_back({.kind = EffectKind::destroyed, .position = place, .obstacle = world.rules.door});
}

}  // namespace

std::size_t draw(const std::vector<int>& odds, Random& random) {
  auto left = static_cast<int>(random.below(std::reduce(odds.begin(), odds.end())));
  std::size_t drawn = 0;
  while (left >= odds[drawn]) left -= odds[drawn++];
  return drawn;
}

Vec2 place_near(const World& world, Vec2 centre, float reach, Random& random) {
  constexpr int most_tries = 24;
  for (int tries = 0; tries < most_tries; ++tries) {
    const float away = reach * random.between(0.55F, 1.0F);
    const Vec2 place = as_seen(centre + random.angle().direction() * away);
    if (can_stand_at(world, place) && world.terrain.is_passable(centre, place)) return place;
  }
  return centre;
}

void add_find(World& world, Vec2 place, ItemId item, Random& random) {
  const Rules& rules = world.rules;
  add_pile(world, place, item, rules[item].stack);
  if (rules[item].kind != ItemKind::gun) return;
  const ItemId ammo = rules[rules[item].weapon].ammo;
  add_pile(world, place_near(world, place, rules.player.pickup_reach, random), ammo, rules[ammo].stack);
}

void add_pile(World& world, Vec2 position, ItemId item, int count) {
  world.piles.push_back({++world.last_key, as_seen(position), item, static_cast<std::uint16_t>(count)});
  world.where.piles_changed = true;
}

void lay_out_start(World& world, const Player& player, Random& random) {
  const float reach = std::max(0.0F, world.rules.loot.start_reach - world.rules.player.pickup_reach - 1);
  for (const ItemId item : world.rules.loot.start)
    add_find(world, place_near(world, player.body.position, reach, random), item, random);
}

void lay_out_loot(World& world) {
  const LootRules& rules = world.rules.loot;
  Random random = Random::stream(world.seed, "loot");
  for (const Player& player : world.players) {
    if (!player.body.airborne() && !has_respawns(world.goal)) lay_out_start(world, player, random);
  }

  int wanted = round_to_int(rules.piles_per_player * static_cast<float>(world.players.size()));
  for (int tries = 50 * wanted; tries > 0 && wanted > 0; --tries) {
    const float x = random.between(0.0F, world.map->size());
    const Vec2 place = as_seen({x, random.between(0.0F, world.map->size())});
    const auto favoured = [&](const Player& player) {
      return within(player.body.position, place, rules.start_reach);
    };
    if (!can_stand_at(world, place) || std::ranges::any_of(world.players, favoured)) continue;
    if (world.rules.map.island && world.map->is_water(place)) continue;
    add_find(world, place, draw_item_at(world, place, rules.floor, random), random);
    --wanted;
  }

  for (const Building& building : world.map->buildings()) {
    for (const Vec2 spot : building.loot_spots)
      add_find(world, spot, draw_item(world.rules[building.site.kind].loot, random), random);
  }
}

void spill_obstacle(World& world, ObstacleId id) {
  const Obstacle& obstacle = (*world.map)[id];
  Random random = Random::stream(world.seed, "spill", index(id));
  for (int i = 0; i < world.rules[obstacle.kind].drops; ++i) {
    const Vec2 place = place_near(world, obstacle.centre, 0.7F * obstacle.radius, random);
    add_find(world, place, draw_item_at(world, place, world.rules.loot.crate, random), random);
  }
}

void pick_up(World& world, Player& player, std::optional<ItemId> only) {
  const Rules& rules = world.rules;
  Inventory& inventory = player.body.inventory;
  Pile* pile = pile_in_reach(player.body, world.piles, world.terrain, rules, only);
  if (pile == nullptr || !inventory.has_room_for(pile->item, rules)) return;
  const Pile found = *pile;
  world.piles.erase(world.piles.begin() + (pile - world.piles.data()));
  world.where.piles_changed = true;

  const Item& item = rules[found.item];
  ++world.pick_ups[index(found.item)];
  if (item.kind == ItemKind::gun) {
    const Slot slot = inventory.slot_for_new_gun();
    drop_gun(world, player, slot);
    inventory[slot] = {item.weapon, found.count};
    if (inventory.held == Slot::melee) hold(player.body, slot, rules);
  } else if (item.kind == ItemKind::melee) {
    drop_gun(world, player, Slot::melee);
    inventory[Slot::melee] = {item.weapon};
  } else if (item.kind == ItemKind::supply_crate) {
    open_supply_crate(world, found.position);
  } else {
    if (const auto old = inventory.worn(rivals_of(found.item, rules))) drop_item(world, player, *old);
    const int taken =
        std::min<int>(found.count, inventory.limit_of(found.item, rules) - inventory[found.item]);
    inventory[found.item] += static_cast<std::uint16_t>(taken);
    // What is left is a new pile, so that a pile never changes while it is in somebody's view.
    if (taken < found.count) add_pile(world, found.position, found.item, found.count - taken);
  }
}

void drop_gun(World& world, Player& player, Slot slot) {
  const Gun gun = std::exchange(player.body.inventory[slot], {});
  if (!gun.present()) return;
  if (player.body.inventory.held == slot) hold(player.body, Slot::melee, world.rules);
  drop_near(world, player, world.rules[gun.weapon].item, gun.loaded);
}

void drop_item(World& world, Player& player, ItemId item) {
  const int count = std::min<int>(player.body.inventory[item], world.rules[item].stack);
  if (count == 0) return;
  player.body.inventory[item] -= static_cast<std::uint16_t>(count);
  drop_near(world, player, item, count);
}

void drop_everything(World& world, Player& player) {
  drop_gun(world, player, Slot::first_gun);
  drop_gun(world, player, Slot::second_gun);
  drop_gun(world, player, Slot::melee);
  for (std::size_t item = 0; item < world.rules.items.size(); ++item) {
    const int count = std::exchange(player.body.inventory.carried[item], 0);
    if (count > 0) drop_near(world, player, static_cast<ItemId>(item), count);
  }
}

void drop_spoils(World& world, Player& player) {
  constexpr std::size_t most_left_lying = 240;
  player.body.inventory = {};
  if (world.goal == Goal::gun_game || world.goal == Goal::practice) return;
  add_find(world, player.body.position, draw_item(world.rules.loot.crate, player.random), player.random);
  if (world.piles.size() > most_left_lying) world.piles.erase(world.piles.begin(), world.piles.begin() + 2);
}

}  // namespace parlor::royale
