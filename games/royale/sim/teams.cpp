#include <algorithm>

#include "royale/shared/interaction.hpp"
#include "royale/sim/damage.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

bool can_revive(const World& world, const Player& medic, Seat patient) {
  const Body& body = world[patient].body;
  return body.life == Life::knocked &&
         in_reach(medic.body.position, body.position, world.rules.team.revive_reach, world.terrain);
}

bool may_watch(const World& world, const Player& viewer, Seat subject) {
  return world[subject].alive() && (world[subject].team == viewer.team || world[viewer.team].rank > 0);
}

}  // namespace

bool start_reviving(World& world, Player& medic) {
  if (medic.body.task == Task::reviving) return true;
  for (const Seat mate : world[medic.team].members) {
    if (!can_revive(world, medic, mate)) continue;
    medic.patient = mate;
    medic.body.begin(Task::reviving, world.rules.team.revive_time);
    return true;
  }
  return false;
}

void finish_reviving(World& world, const Player& medic) {
  if (!can_revive(world, medic, medic.patient)) return;
  Body& patient = world[medic.patient].body;
  patient.life = Life::standing;
  patient.health = world.rules.team.revived_health;
}

std::uint8_t revival_percent(const World& world, Seat patient) {
  int furthest = 0;
  for (const Seat mate : world[world[patient].team].members) {
    const Body& medic = world[mate].body;
    if (medic.task == Task::reviving && world[mate].patient == patient)
      furthest = std::max(furthest, 100 - 99 * medic.task_left / world.rules.team.revive_time);
  }
  return static_cast<std::uint8_t>(furthest);
}

void update_knocked(World& world) {
  const TeamRules& rules = world.rules.team;
  for (const Seat seat : world.seats) {
    Player& player = world[seat];
    if (player.body.task == Task::reviving && !can_revive(world, player, player.patient))
      player.body.stop_task();
    if (player.body.life == Life::knocked && revival_percent(world, seat) == 0) {
      hurt(world, seat, rules.knock_health / static_cast<float>(rules.knock_time),
           {.cause = Cause::bleeding});
    }
  }
}

void spot_enemies(World& world, Vision& vision) {
  const Ticks interval = world.rules.team.spot_time;
  for (auto id = static_cast<std::size_t>(since_start(world.tick) % interval); id < world.teams.size();
       id += interval) {
    Team& team = world.teams[id];
    if (team.members.size() < 2) continue;
    team.spotted.clear();
    for (const Seat seat : team.members) {
      if (!world[seat].afoot()) continue;
      vision.look(world, world[seat]);
      for (const Player& other : world.players) {
        const Circle body{other.body.position, world.rules.player.body_radius};
        if (!other.afoot() || index(other.team) == id || !vision.sees(body)) continue;
        const TilePos tile = world.map->tile_of(body.centre);
        if (std::ranges::find(team.spotted, tile) == team.spotted.end()) team.spotted.push_back(tile);
      }
    }
  }
}

void watch_next(World& world, Seat viewer) {
  Player& player = world[viewer];
  for (std::size_t ahead = 1; ahead <= world.seats.size(); ++ahead) {
    const Seat next = world.seats[(index(player.watching) + ahead) % world.seats.size()];
    if (may_watch(world, player, next)) {
      player.watching = next;
      return;
    }
  }
}

void assign_spectators(World& world) {
  for (const Seat seat : world.seats) {
    Player& player = world[seat];
    if (player.alive() || may_watch(world, player, player.watching)) continue;
    const std::optional<Seat> killer = world[player.watching].downed_by.attacker;
    if (killer && may_watch(world, player, *killer)) {
      player.watching = *killer;
    } else {
      watch_next(world, seat);
    }
  }
}

}  // namespace parlor::royale
