#include "royale/sim/damage.hpp"

#include <algorithm>

#include "royale/sim/loot.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

/// Less health than this is rounding error, as after armour's 30%.
constexpr float nothing_left = 1e-3F;

bool anyone_stands(const World& world, const Team& team) {
  return std::ranges::any_of(team.members,
                             [&](Seat seat) { return world[seat].body.life == Life::standing; });
}

void kill(World& world, Seat seat, DamageSource blow) {
  Player& player = world[seat];
  // Whoever knocked a player has the kill, unless somebody else's weapon finishes them.
  if (blow.cause == Cause::weapon) player.downed_by = blow;
  blow.attacker = player.downed_by.attacker;
  if (blow.attacker) ++world[*blow.attacker].kills;

  drop_everything(world, player);
  player.body.life = Life::dead;
  player.body.health = 0;
  player.died_at = world.tick;
  --world.players_left;
  world.downings.push_back({seat, blow});
  world.effects.push_back({.kind = EffectKind::death, .position = player.body.position, .on = seat});
}

void eliminate(World& world, Team& team) {
  for (const Seat seat : team.members) {
    if (world[seat].alive()) kill(world, seat, world[seat].downed_by);
  }
  team.rank = world.teams_left--;
  if (!world.over()) return;
  for (Team& last : world.teams) last.rank = std::max(last.rank, 1);
}

void knock(World& world, Seat seat, const DamageSource& blow) {
  Player& player = world[seat];
  get_out(world, seat);
  player.downed_by = blow;
  player.body.life = Life::knocked;
  player.body.health = world.rules.team.knock_health;
  player.body.stop_task();
  if (anyone_stands(world, world[player.team])) {
    world.downings.push_back({.victim = seat, .blow = blow, .knock = true});
  } else {
    eliminate(world, world[player.team]);
  }
}

}  // namespace

float hurt(World& world, Seat victim, float amount, const DamageSource& blow) {
  Body& body = world[victim].body;
  if (world.over() || body.life == Life::dead) return 0;
  const float taken = std::min(amount, body.health);
  body.health -= taken;
  if (blow.attacker) world[*blow.attacker].damage_dealt += taken;
  if (body.health >= nothing_left) return taken;

  if (body.life == Life::standing) {
    knock(world, victim, blow);
  } else {
    kill(world, victim, blow);
  }
  return taken;
}

void wound(World& world, Seat victim, float damage, const DamageSource& blow, Angle direction) {
  const Rules& rules = world.rules;
  const Body& body = world[victim].body;
  damage -=
      damage * body.inventory.protection(blow.headshot ? rules.helmets : rules.vests, rules).value_or(0);

  // The effect goes on the body as it is now, which under lag compensation is not where a bullet met it.
  const Vec2 place = body.position - direction.direction() * (rules.player.body_radius / 2);
  const float taken = hurt(world, victim, damage, blow);
  world.effects.push_back({.kind = blow.headshot ? EffectKind::head_hit : EffectKind::body_hit,
                           .position = place,
                           .direction = direction,
                           .by = blow.attacker,
                           .on = victim,
                           .damage = taken});
}

void hurt_obstacle(World& world, ObstacleId id, float amount) {
  const Obstacle& obstacle = (*world.map)[id];
  if (obstacle.door) return;
  float& health = world.obstacle_health[index(id)];
  health = std::max(0.0F, health - amount);
  const float share = health / world.rules[obstacle.kind].health;
  world.terrain.set(id, static_cast<Condition>(ceil_to_int(share * static_cast<float>(Condition::intact))));
  if (health > 0) return;
  world.effects.push_back(
      {.kind = EffectKind::destroyed, .position = obstacle.centre, .obstacle = obstacle.kind});
  spill_obstacle(world, id);
}

}  // namespace parlor::royale
