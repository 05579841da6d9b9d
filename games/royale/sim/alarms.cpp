// What cannot be done quietly: opening a vault, and calling back the dead. Ordinary doors are here too.

#include <algorithm>

#include "royale/shared/interaction.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

void raise_alarm(World& world, Vec2 place, Ticks time) {
  std::erase_if(world.alarms, [&](const Alarm& alarm) { return alarm.place == as_seen(place); });
  world.alarms.push_back({as_seen(place), world.tick + time});
}

bool is_locked(World& world, ObstacleId id) {
  const Obstacle& door = (*world.map)[id];
  const Ticks alarm_time = world.rules[world.map->building_on(door.corner)->site.kind].alarm_time;
  if (alarm_time > 0 && std::ranges::count(world.unlocked, id) == 0) {
    world.unlocked.push_back(id);
    raise_alarm(world, door.centre, alarm_time);
  }
  return std::ranges::count(world.alarms, as_seen(door.centre), &Alarm::place) > 0;
}

std::optional<std::size_t> beacon_for(const World& world, const Player& caller) {
  const auto is_dead = [&](Seat seat) { return !world[seat].alive(); };
  if (has_respawns(world.goal) || std::ranges::none_of(world.squad_of(caller), is_dead)) return std::nullopt;
  return beacon_in_reach(caller.body.position, world.spent_beacons, *world.map, world.rules);
}

}  // namespace

void toggle_door(World& world, const Player& player) {
  const ObstacleId door = door_in_reach(player.body.position, *world.map, world.rules);
  if (door == ObstacleId::none || is_locked(world, door)) return;
  const auto in_the_way = [&](const Player& one) {
    return one.afoot() && is_in_doorway(one.body.position, (*world.map)[door], world.rules);
  };
  if (world.terrain.stands(door)) {
    world.terrain.set(door, Condition::gone);
  } else if (std::ranges::none_of(world.players, in_the_way)) {
    world.terrain.set(door, Condition::intact);
  }
}

void start_calling(World& world, Player& caller) {
  const auto beacon = beacon_for(world, caller);
  if (!beacon || caller.body.task == Task::calling) return;
  caller.body.begin(Task::calling, world.rules.team.call_time);
  raise_alarm(world, world.map->landscape().beacons[*beacon], world.rules.team.call_time);
}

void finish_calling(World& world, const Player& caller) {
  const auto beacon = beacon_for(world, caller);
  if (!beacon) return;
  world.spent_beacons |= Beacons{1} << *beacon;
  for (const Seat seat : world.squad_of(caller)) {
    if (world[seat].alive()) continue;
    bring_back(world, seat, world.map->landscape().beacons[*beacon]);
    parachute(world, world[seat]);
  }
}

void sound_alarms(World& world) {
  if (world.alarms.empty()) return;
  for (Player& player : world.players) {
    if (player.body.task == Task::calling && !beacon_for(world, player)) player.body.stop_task();
  }
  for (const Alarm& alarm : world.alarms) {
    const ObstacleId door = world.map->obstacle_on(world.map->tile_of(alarm.place));
    if (world.tick >= alarm.ends && std::ranges::count(world.unlocked, door) > 0)
      world.terrain.set(door, Condition::gone);
  }
  std::erase_if(world.alarms, [&](const Alarm& alarm) { return world.tick >= alarm.ends; });
}

}  // namespace parlor::royale
