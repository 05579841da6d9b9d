#include "royale/sim/damage.hpp"

#include <algorithm>

#include "royale/sim/goals.hpp"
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

void reward(const World& world, Player& killer) {
  ++killer.kills;
  Body& body = killer.body;
  if (body.life == Life::standing)
    body.health =
        std::min(world.rules.player.health, body.health + body.inventory.traits(world.rules).kill_heals);
}

void kill(World& world, Seat seat, DamageSource blow) {
  Player& player = world[seat];
  // Whoever knocked a player has the kill, unless somebody else's weapon finishes them.
  if (blow.cause == Cause::weapon) player.downed_by = blow;
  blow.attacker = player.downed_by.attacker;
  if (blow.attacker) reward(world, world[*blow.attacker]);

  has_respawns(world.goal) ? drop_spoils(world, player) : drop_everything(world, player);
  player.body.stop_task();
  ++player.deaths;
  player.path.push_back(world.map->tile_of(player.body.position));
  player.body.life = Life::dead;
  player.body.health = 0;
  player.died_at = world.tick;
  --world.players_left;
  world.downings.push_back({seat, blow, false, world.tick, player.body.position, player.downed_by});
  world.effects.push_back({.kind = EffectKind::death, .position = player.body.position, .on = seat});
  score_kill(world, seat, blow.attacker);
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
  if (has_respawns(world.goal)) return kill(world, seat, blow);
  player.body.wound = 0;
  player.body.burst_left = 0;
  player.body.life = Life::knocked;
  player.body.health = world.rules.team.knock_health;
  player.body.stop_task();
  if (anyone_stands(world, world[player.team])) {
    world.downings.push_back({.victim = seat, .blow = blow, .knock = true});
  } else {
    eliminate(world, world[player.team]);
  }
}

bool is_immune(const World& world, const Player& player) {
  return world.over() || !player.afoot() || world.tick < player.shield_until;
}

/// Returns what is left of the damage.
float absorb(World& world, Seat victim, float damage, const DamageSource& blow, Angle direction) {
  const Rules& rules = world.rules;
  Body& body = world[victim].body;
  const auto armour = body.inventory.worn(blow.headshot ? rules.helmets : rules.vests);
  if (!armour || is_immune(world, world[victim])) return damage;
  const float absorbed = damage * rules[*armour].absorbs;
  if (!rules.armour_wears) return damage - absorbed;
  std::uint16_t& left = body.inventory[*armour];
  left -= static_cast<std::uint16_t>(std::min<int>(left, ceil_to_int(absorbed)));
  if (left == 0) {
    world.effects.push_back({.kind = EffectKind::armour_break,
                             .position = body.position,
                             .direction = direction,
                             .by = blow.attacker,
                             .on = victim});
  }
  return damage - absorbed;
}

}  // namespace

float hurt(World& world, Seat victim, float amount, const DamageSource& blow) {
  Body& body = world[victim].body;
  if (is_immune(world, world[victim])) return 0;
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
  damage = absorb(world, victim, damage * body.inventory.traits(rules).damage_taken, blow, direction);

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

void hurt_obstacle(World& world, ObstacleId id, float amount, Seat attacker) {
  const Obstacle& obstacle = (*world.map)[id];
  if (obstacle.door) return;
  float& health = world.obstacle_health[index(id)];
  health = std::max(0.0F, health - amount);
  const float share = health / world.rules[obstacle.kind].health;
  world.terrain.set(id, static_cast<Condition>(ceil_to_int(share * static_cast<float>(Condition::intact))));
  if (health > 0) return;
  world.effects.push_back(
      {.kind = EffectKind::destroyed, .position = obstacle.centre, .obstacle = obstacle.kind});
  if (world.goal != Goal::gun_game) spill_obstacle(world, id);
  if (world.rules[obstacle.kind].explodes) set_off(world, obstacle.centre, attacker);
}

}  // namespace parlor::royale
