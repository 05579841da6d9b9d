#include "towers/sim/world.hpp"

namespace parlor::towers {

namespace {

void spend(Player& player, int price) {
  player.coins -= price;
  add_to(player.tally.spent, price);
}

void clear_tile(World& world, TilePos tile) {
  std::erase_if(world.towers, [&](const Tower& tower) { return tower.tile == tile; });
  dismiss_soldiers(world, tile);
}

/// If no road is in range, the soldiers wait as near to one as they may.
Vec2 first_rally_point(const World& world, const Tower& tower) {
  const Vec2 centre = centre_of(tower.tile);
  const Vec2 road = world.scenario.map.nearest_road(centre);
  const float range = range_of(world.scenario, world, tower);
  return within(road, centre, range) ? road : centre + unit(road - centre) * range;
}

void buy(World& world, PlayerId player, Tower& tower, Event::Kind news) {
  const TowerLevel& stats = stats_of(world.scenario, tower);
  const int price = price_for(world[player], stats);
  spend(world[player], price);
  add_to(tower.spent, price);
  if (stats.soldiers > 0 && !tower.rally) tower.rally = first_rally_point(world, tower);
  if (tower.rally) muster(world, tower);
  world.tower_grid.gather(world.scenario, world);
  world.events.push_back({news, centre_of(tower.tile), index(tower.kind), price, tower.level});
}

void build_tower(World& world, PlayerId player, TilePos tile, TowerKindId kind) {
  clear_tile(world, tile);
  const Targeting targeting = world.scenario.mode == Mode::classic ? Targeting::nearest : Targeting::first;
  world.towers.push_back({.tile = tile, .kind = kind, .owner = player, .targeting = targeting});
  buy(world, player, world.towers.back(), Event::Kind::built);
  add_to(world.score, -world.scenario.terms.tower_penalty);
}

void upgrade_tower(World& world, PlayerId player, Tower& tower, std::size_t choice) {
  tower.level = world.scenario[tower.kind].levels_after(tower.level)[choice];
  buy(world, player, tower, Event::Kind::upgraded);
}

void sell_tower(World& world, PlayerId player, const Tower& tower) {
  const int refund = refund_for(world.scenario, tower);
  add_to(world[player].coins, refund);
  world.events.push_back({Event::Kind::sold, centre_of(tower.tile), index(tower.kind), refund, tower.level});
  clear_tile(world, tower.tile);
  world.tower_grid.gather(world.scenario, world);
}

void call_next_wave(World& world) {
  const int bonus = early_bonus(world.scenario, world);
  for (Player& player : world.players) {
    if (player.present) add_to(player.coins, bonus);
  }
  world.events.push_back({Event::Kind::called, world.scenario.map.gate(), 0, bonus});
  begin_wave(world);
}

/// Returns its cooldown.
int use_power(World& world, PowerId id, Vec2 at, const Source& source, int bonus = 0) {
  const Power& power = world.scenario[id];
  world.events.push_back(
      {Event::Kind::cast, at, index(id), round_to_int(power.attack.splash), static_cast<int>(source.player)});
  summon_soldiers(world, power, at, source);
  if (power.attack.exists()) {
    // Orders come between steps.
    world.enemy_grid.gather(world.scenario, world.enemies);
    hit_area(world, at, {power.attack, bonus, source});
    settle_enemies(world);
  }
  return power.cooldown;
}

void use_ability(World& world, PlayerId id) {
  const Unit hero = *hero_of(world, id);
  Player& player = world[id];
  player.hero_has_fought = true;
  player.ability_wait = use_power(world, world.scenario.heroes[player.hero.value_or(0)].ability,
                                  hero.position, hero.source, bonus_of(world.scenario, world, hero));
}

void cast_spell(World& world, PlayerId id, const Order& order) {
  const int cooldown =
      use_power(world, world.scenario.spells[order.choice], order.point, {Source::Kind::spell, id});
  world[id].spell_waits[order.choice] = percent_of(cooldown, 100 - world[id].upgrade(Upgrade::spells));
}

void use_device(World& world, PlayerId id, Device& device) {
  device.wait =
      use_power(world, power_of(world.scenario, device), centre_of(device.tile), {Source::Kind::spell, id});
}

void send_hero(Unit& hero, Vec2 post) {
  hero.post = post;
  hero.is_marching = true;
}

void give_coins(World& world, PlayerId giver, std::size_t receiver, int coins) {
  world[giver].coins -= coins;
  add_to(world[giver].tally.given, coins);
  add_to(world.players[receiver].coins, coins);
  world.events.push_back(
      {Event::Kind::gave, world.scenario.map.castle(), index(giver), coins, static_cast<int>(receiver)});
}

void buy_send(World& world, Player& player, const Order& order) {
  const SendKind& send = world.scenario.sends[order.choice];
  spend(player, send.price);
  add_to(player.income, send.income);
  add_to(player.tally.sent, send.count);
  world.dispatches.push_back(
      {order.choice, order.amount > 0 ? std::optional<std::size_t>(order.amount - 1) : std::nullopt});
}

}  // namespace

Verdict apply_order(World& world, PlayerId player, const Order& order) {
  using enum Order::Kind;
  const Verdict verdict = check_order(world.scenario, world, player, order);
  if (verdict != Verdict::allowed) return verdict;
  Tower* tower = tower_at(world, order.tile);
  switch (order.kind) {
    case build: build_tower(world, player, order.tile, static_cast<TowerKindId>(order.choice)); break;
    case upgrade: upgrade_tower(world, player, *tower, order.choice); break;
    case sell: sell_tower(world, player, *tower); break;
    case aim: tower->targeting = static_cast<Targeting>(order.choice); break;
    case rally:
      tower->rally = world.scenario.map.nearest_road(order.point);
      muster(world, *tower);
      break;
    case call_wave: call_next_wave(world); break;
    case pause: world.paused = order.choice == 1; break;
    case hasten: world.haste = static_cast<int>(order.choice); break;
    case move_hero: send_hero(*hero_of(world, player), order.point); break;
    case pick_hero: give_hero(world, player, order.choice); break;
    case ability: use_ability(world, player); break;
    case cast: cast_spell(world, player, order); break;
    case use: use_device(world, player, *device_at(world, order.tile)); break;
    case give: give_coins(world, player, order.choice, order.amount); break;
    case ping:
      world.events.push_back({Event::Kind::pinged, order.point, 0, 0, static_cast<int>(player)});
      break;
    case send: buy_send(world, world[player], order); break;
    case point:
    case look: break;
  }
  return verdict;
}

}  // namespace parlor::towers
