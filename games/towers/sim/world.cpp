#include "towers/sim/world.hpp"

#include <utility>

namespace parlor::towers {

namespace {

void pay_wages(World& world) {
  if (world.tick % world.scenario.terms.pay_every != 0) return;
  pay_everybody(world, world.scenario.terms.wage);
  for (const Tower& tower : world.towers) {
    const int income = stats_of(world.scenario, tower).income;
    if (income == 0) continue;
    add_to(world[tower.owner].coins, income);
    world.events.push_back({Event::Kind::paid, centre_of(tower.tile), index(tower.kind), income});
  }
}

void settle_result(World& world) {
  std::erase_if(world.enemies, [](const Enemy& enemy) { return enemy.health == 0; });
  if (world.castle == 0) {
    world.result = Result::lost;
  } else if (world.enemies.empty() && world.to_come == 0 && !world.scenario.has_wave(world.waves_begun)) {
    world.result = Result::won;
  }
}

void clear_tile(World& world, TilePos tile) {
  std::erase_if(world.towers, [&](const Tower& tower) { return tower.tile == tile; });
}

void buy(World& world, PlayerId player, const Tower& tower, Event::Kind news) {
  const int price = stats_of(world.scenario, tower).price;
  world[player].coins -= price;
  world.events.push_back({news, centre_of(tower.tile), index(tower.kind), price});
}

void build(World& world, PlayerId player, TilePos tile, TowerKindId kind) {
  clear_tile(world, tile);
  const Targeting targeting = world.scenario.mode == Mode::classic ? Targeting::nearest : Targeting::first;
  world.towers.push_back({.tile = tile, .kind = kind, .owner = player, .targeting = targeting});
  buy(world, player, world.towers.back(), Event::Kind::built);
  add_to(world.score, -world.scenario.terms.tower_penalty);
}

void upgrade(World& world, PlayerId player, Tower& tower) {
  ++tower.level;
  buy(world, player, tower, Event::Kind::upgraded);
}

void sell(World& world, PlayerId player, const Tower& tower) {
  const int refund = refund_for(world.scenario, tower);
  add_to(world[player].coins, refund);
  world.events.push_back({Event::Kind::sold, centre_of(tower.tile), index(tower.kind), refund});
  clear_tile(world, tower.tile);
}

void call_wave(World& world) {
  const int bonus = early_bonus(world.scenario, world);
  pay_everybody(world, bonus);
  world.events.push_back({Event::Kind::called, world.scenario.map.gate(), 0, bonus});
  begin_wave(world);
}

}  // namespace

World::World(Scenario played, std::uint64_t secret) : scenario(std::move(played)), seed(secret) {
  castle = scenario.terms.castle;
  score = scenario.terms.score;
  countdown = scenario.terms.first_rest;
  if (countdown == 0) begin_wave(*this);
}

World::World(Scenario played, Scene resumed, std::uint64_t secret)
    : Scene(std::move(resumed)), scenario(std::move(played)), seed(secret) {}

void seat_player(World& world, PlayerId id, std::string name) {
  Player& player = world[id];
  player.name = std::move(name);
  player.present = true;
  if (!std::exchange(player.funded, true)) player.coins = world.scenario.terms.coins;
}

Verdict apply_order(World& world, PlayerId player, const Order& order) {
  const Verdict verdict = check_order(world.scenario, world, player, order);
  if (verdict != Verdict::allowed) return verdict;
  Tower* tower = tower_at(world, order.tile);
  switch (order.kind) {
    case Order::Kind::build: build(world, player, order.tile, static_cast<TowerKindId>(order.choice)); break;
    case Order::Kind::upgrade: upgrade(world, player, *tower); break;
    case Order::Kind::sell: sell(world, player, *tower); break;
    case Order::Kind::aim: tower->targeting = static_cast<Targeting>(order.choice); break;
    case Order::Kind::call_wave: call_wave(world); break;
    case Order::Kind::pause: world.paused = order.choice == 1; break;
    case Order::Kind::hasten: world.haste = static_cast<int>(order.choice); break;
  }
  return verdict;
}

void step(World& world) {
  ++world.tick;
  pay_wages(world);
  march(world);
  send_enemies(world);
  world.enemy_grid.gather(world.scenario, world.enemies);
  heal(world);
  fly_bullets(world);
  fire_towers(world);
  settle_result(world);
}

}  // namespace parlor::towers
