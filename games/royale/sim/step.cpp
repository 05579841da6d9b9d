#include "royale/sim/step.hpp"

#include <algorithm>

#include "royale/sim/goals.hpp"
#include "royale/sim/loot.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

void signal(World& world, Player& player, const Action& action) {
  if (action.verb == Verb::ping && world.map->walls().contains(action.place)) {
    player.ping = action.place;
    player.ping_until = world.tick + world.rules.team.ping_time;
  } else if (action.verb == Verb::emote && action.argument <= emote_count) {
    player.emote = action.argument;
    player.emote_until = world.tick + world.rules.player.emote_time;
  }
}

/// For the summary.
void note_paths(World& world) {
  constexpr int seconds_apart = 2;
  if (since_start(world.tick) % (seconds_apart * world.rules.tick_rate) != 1) return;
  for (Player& player : world.players) {
    if (player.afoot()) player.path.push_back(world.map->tile_of(player.body.position));
  }
}

void interact(World& world, Seat seat, const Action& action) {
  Player& player = world[seat];
  if (player.body.riding()) {
    if (action.verb == Verb::ride) get_out(world, seat);
  } else if (action.verb == Verb::ride) {
    get_in(world, seat);
  } else if (action.verb == Verb::door) {
    toggle_door(world, player);
  } else if (action.verb == Verb::call) {
    start_calling(world, player);
  } else if (!may_loot(world.goal, player.team)) {
    return;
  } else if (action.verb == Verb::interact) {
    const auto only =
        action.argument > 0 ? std::optional(static_cast<ItemId>(action.argument - 1)) : std::nullopt;
    if (!start_reviving(world, player)) pick_up(world, player, only);
  } else if (action.verb == Verb::drop_gun && action.argument < slot_count) {
    drop_gun(world, player, Slot{action.argument});
  } else if (action.verb == Verb::drop_item && action.argument < world.rules.items.size()) {
    drop_item(world, player, ItemId{action.argument});
  }
}

void run_order(World& world, const Order& order) {
  const auto& [seat, command] = order;
  Player& player = world[seat];
  if (!player.alive()) {
    if (command.action.verb == Verb::watch_next && !has_respawns(world.goal)) watch_next(world, seat);
    return;
  }
  if (player.body.airborne()) {
    signal(world, player, command.action);
    steer_in_air(world, seat, command);
    return;
  }
  const Vec2 start = player.body.position;
  const MoveResult move_result = advance(player.body, command, world.terrain, world.rules);
  player.velocity = player.body.position - start;
  if (move_result.attacked) launch(world, seat, move_result, rewind_for(world, player, command, world.tick));
  if (move_result.threw) throw_grenade(world, seat);
  if (move_result.revived) finish_reviving(world, player);
  if (move_result.called) finish_calling(world, player);
  if (move_result.attacked || move_result.threw) player.shield_until = {};
  signal(world, player, command.action);
  if (player.body.life == Life::standing) interact(world, seat, command.action);
}

void move_players(World& world, std::span<const Order> orders) {
  for (const Order& order : orders) run_order(world, order);
  fly(world);
  move_cars(world);
  for (Player& player : world.players) player.trail[world.tick] = player.body.position;
  index_players(world);
}

}  // namespace

Ticks rewind_for(const World& world, const Player& player, const Command& command, Tick now) {
  const auto claimed = static_cast<std::uint8_t>(since_start(now) - command.seen_tick);
  return std::min<Ticks>({claimed, player.lag, world.rules.view.max_rewind});
}

void step(World& world, std::span<const Order> orders, Vision& vision) {
  if (world.is_view_tick()) {
    world.effects.clear();
    world.noises.clear();
  }
  world.tick = world.tick + 1;

  move_players(world, orders);
  run_over(world);
  fly_bullets(world);
  roll_grenades(world);
  update_knocked(world);
  sound_alarms(world);
  if (!has_respawns(world.goal)) {
    close_zone(world);
    drop_supplies(world);
    assign_spectators(world);
  }
  play_goal(world);
  note_paths(world);
  spot_enemies(world, vision);

  if (world.is_view_tick() || world.over()) index_world(world);
}

}  // namespace parlor::royale
