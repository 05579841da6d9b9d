#include <algorithm>
#include <tuple>
#include <utility>

#include "royale/sim/goals.hpp"
#include "royale/sim/loot.hpp"

namespace parlor::royale {

namespace {

/// A gun comes loaded, in hand, and with all the ammunition that can be carried.
void give(Body& body, ItemId id, const Rules& rules) {
  const Item& item = rules[id];
  Inventory& inventory = body.inventory;
  if (item.kind == ItemKind::gun) {
    const ItemId ammo = rules[item.weapon].ammo;
    inventory.held = inventory.slot_for_new_gun();
    inventory[inventory.held] = {item.weapon, static_cast<std::uint16_t>(item.stack)};
    inventory[ammo] = static_cast<std::uint16_t>(rules[ammo].limit);
  } else if (item.kind == ItemKind::melee) {
    inventory[Slot::melee] = {item.weapon};
  } else if (item.kind != ItemKind::supply_crate && inventory.has_room_for(id, rules) &&
             !inventory.worn(rivals_of(id, rules))) {
    inventory[id] = static_cast<std::uint16_t>(std::min(inventory[id] + item.stack, item.limit));
  }
}

void spawn_at(World& world, Seat seat, Vec2 place) {
  const Rules& rules = world.rules;
  Player& player = world[seat];
  bring_back(world, seat, place);
  if (world.goal == Goal::practice) return;
  player.shield_until = world.tick + rules.goals.shield_time;
  if (world.goal == Goal::gun_game) return arm_from_ladder(world, player);
  const bool is_armed = may_loot(world.goal, player.team);
  if (is_armed) give(player.body, static_cast<ItemId>(draw(rules.goals.guns, player.random)), rules);
  for (const ItemId item : is_armed ? rules.goals.kit : rules.goals.infected_kit)
    give(player.body, item, rules);
}

}  // namespace

void spawn_everybody(World& world) {
  Random random = Random::stream(world.seed, "spawns");
  const Angle first = random.angle();
  for (const Seat seat : world.seats) {
    const float share = static_cast<float>(index(world[seat].squad)) / static_cast<float>(world.seats.size());
    const Vec2 camp =
        world.middle() + (first + Angle::degrees(360 * share)).direction() * (0.33F * world.map->size());
    spawn_at(world, seat, world.map->landing_ground_near(random.point_in({camp, world.map->tile_size()})));
  }
}

void respawn(World& world, Seat seat) {
  const Player& player = world[seat];
  if (world.goal == Goal::practice) return spawn_at(world, seat, player.glide.landing);
  Random random = Random::stream(world.seed, "respawn", index(seat) + world.seats.size() * player.deaths);
  const Vec2 place =
      world.goal == Goal::hill
          ? world.scores.hill.centre + random.angle().direction() * (world.rules.view.size.x * 0.6F)
          : random.point_in({world.middle(), 0.42F * world.map->size()});
  spawn_at(world, seat, world.map->landing_ground_near(place));
}

void arm_from_ladder(World& world, Player& player) {
  constexpr std::uint16_t plenty = 999;
  const Rules& rules = world.rules;
  const auto step = std::min<std::size_t>(world[player.team].score, rules.goals.ladder.size() - 1);
  Body& body = player.body;
  body.inventory = {};
  body.stop_task();
  body.wound = 0;
  body.burst_left = 0;
  give(body, rules.goals.ladder[step], rules);
  if (const Weapon& weapon = rules[body.inventory.weapon()]; weapon.magazine > 0)
    body.inventory[weapon.ammo] = plenty;
}

void set_up_range(World& world) {
  const Rules& rules = world.rules;
  const Map& map = *world.map;
  Random random = Random::stream(world.seed, "range");
  // Of a few places, the one with the most open ground round it.
  constexpr int places_tried = 60;
  Vec2 range;
  for (int tries = 0, most = -1; tries < places_tried; ++tries) {
    const Vec2 place = map.landing_ground_near(random.point_in({world.middle(), 0.35F * map.size()}));
    int open = 0;
    for (const TilePos tile : map.tiles_of(Box::around(place, 5 * map.tile_size())))
      open += map.is_landing_ground(tile) ? 1 : 0;
    if (open > most) std::tie(range, most) = std::pair{place, open};
  }
  for (const ItemId item : rules.goals.practice_loot)
    add_find(world, place_near(world, range, rules.loot.start_reach, random), item, random);
  for (const Seat seat : world.seats) {
    Player& player = world[seat];
    const bool is_dummy = index(seat) > 0;
    if (is_dummy) player.outfit = dummy_outfit;
    player.glide.landing = is_dummy ? place_near(world, range, rules.view.size.y / 2, random) : range;
    spawn_at(world, seat, player.glide.landing);
  }
}

/// Every other one paces to and fro.
Command dummy_command(const World& world, Seat seat) {
  const Vec2 toward = world.players.front().glide.landing - world[seat].glide.landing;
  const int beat = since_start(world.tick) / (world.rules.tick_rate / 2) % 4;
  const bool walks = index(seat) % 2 == 0 && beat % 2 == 0;
  Command command;
  command.steer(walks ? perpendicular(toward) * (beat == 0 ? 1.0F : -1.0F) : Vec2{}, Angle::of(toward));
  return command;
}

}  // namespace parlor::royale
