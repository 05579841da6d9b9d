#include "towers/sim/world.hpp"

#include <utility>

namespace parlor::towers {

namespace {

void pay_wages(World& world) {
  if (world.tick % world.scenario.terms.pay_every != 0) return;
  for (Player& player : world.players) {
    if (player.present) add_to(player.coins, world.scenario.terms.wage + player.income);
  }
  for (Tower& tower : world.towers) {
    Player& owner = world[tower.owner];
    const int income = raised_by(stats_of(world.scenario, tower).income, owner.upgrade(Upgrade::income));
    if (income == 0) continue;
    add_to(owner.coins, income);
    add_to(tower.tally.earned, income);
    world.events.push_back({Event::Kind::paid, centre_of(tower.tile), index(tower.kind), income});
  }
}

void recharge_powers(World& world) {
  for (Player& player : world.players) {
    count_down(player.ability_wait);
    for (int& wait : player.spell_waits) count_down(wait);
  }
  for (Device& device : world.devices) count_down(device.wait);
}

void settle_result(World& world) {
  if (world.castle == 0) {
    world.result = Result::lost;
  } else if (world.enemies.empty() && world.to_come == 0 && !world.scenario.has_wave(world.waves_begun)) {
    world.result = Result::won;
  }
}

}  // namespace

World::World(Scenario played, std::uint64_t secret) : World(std::move(played), {}, secret) {
  castle = scenario.terms.castle;
  score = scenario.terms.score;
  countdown = scenario.terms.first_rest;
  for (const TilePos tile : scenario.map.tiles().bounds()) {
    if (!scenario.devices.empty() && is_device(scenario.map.tiles()[tile])) devices.push_back({tile});
  }
  if (countdown == 0) begin_wave(*this);
}

World::World(Scenario played, Scene resumed, std::uint64_t secret)
    : Scene(std::move(resumed)), scenario(std::move(played)), seed(secret) {
  tower_grid.gather(scenario, *this);
}

void seat_player(World& world, PlayerId id, std::string name) {
  Player& player = world[id];
  player.name = std::move(name);
  player.present = true;
  if (std::exchange(player.funded, true)) return;
  player.coins = world.scenario.terms.coins;
  if (!world.scenario.heroes.empty()) give_hero(world, id, index(id) % world.scenario.heroes.size());
}

void step(World& world) {
  ++world.tick;
  pay_wages(world);
  recharge_powers(world);
  march(world);
  send_enemies(world);
  admit_arrivals(world);
  world.enemy_grid.gather(world.scenario, world.enemies);
  use_enemy_abilities(world);
  burn_enemies(world);
  reveal_enemies(world);
  fight(world);
  fly_bullets(world);
  fire_towers(world);
  settle_enemies(world);
  settle_result(world);
}

}  // namespace parlor::towers
