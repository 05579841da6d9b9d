#include "royale/sim/world.hpp"

#include <algorithm>
#include <utility>

#include "core/hash.hpp"
#include "engine/nickname.hpp"
#include "royale/sim/cover.hpp"

namespace parlor::royale {

namespace {

std::string unused_name(const World& world, Random& random) {
  constexpr int most_tries = 8;
  std::string name = nickname(random);
  for (int tries = 1; tries < most_tries; ++tries) {
    if (std::ranges::find(world.players, name, &Player::name) == world.players.end()) break;
    name = nickname(random);
  }
  return name;
}

void add(DiscList& list, const Terrain& terrain, const Circle& thing) {
  list.add(thing, terrain.map().may_cover(thing.centre) ? cover_over(terrain, thing) : no_cover);
}

void index_actors(World& world) {
  SpatialIndex& where = world.where;
  const auto add_actor = [&](Vec2 position, float radius) {
    add(where.actors, world.terrain, {position, radius});
  };
  where.actors.clear();
  where.gliders.clear();
  for (const Player& player : world.players) {
    if (player.body.air == Air::gliding) where.gliders.push_back(where.actors.size());
    player.afoot() ? add_actor(player.body.position, world.rules.player.body_radius) : where.actors.skip();
  }
  where.starts.bullets = where.actors.size();
  for (const Bullet& bullet : world.bullets) add_actor(bullet.path.origin, 0);
  where.starts.effects = where.actors.size();
  for (const Effect& effect : world.effects) add_actor(effect.position, 0);
  where.starts.cars = where.actors.size();
  for (const Car& car : world.cars) add_actor(car.chassis.position, 1.5F * world.rules.car.radius);
  where.starts.grenades = where.actors.size();
  for (const Grenade& grenade : world.grenades)
    add_actor(grenade.position, grenade.burning ? world.rules[grenade.weapon].blast / 2 : 0);
}

/// The hashes that `parlor simulate` prints cover at least this many items.
constexpr std::size_t items_always_hashed = 24;

/// What only Modern has counts only once it is there, so that a Classic match has the hash that it always
/// had.
void hash_body(StateHash& hash, const Player& player, const Rules& rules) {
  const Body& body = player.body;
  hash.add(body.position, body.aim.units, body.life, body.health, body.task, body.task_left, body.cooldown);
  hash.add(body.inventory.held, player.kills, player.damage_dealt);
  for (const Gun& gun : body.inventory.slots) hash.add(gun.weapon, gun.loaded);
  for (std::size_t number = 0; number < rules.hash_order.size(); ++number) {
    const std::uint16_t count = body.inventory[rules.hash_order[number]];
    if (number >= items_always_hashed && count > 0) hash.add(static_cast<int>(number));
    if (number < items_always_hashed || count > 0) hash.add(count);
  }
  if (body.airborne() || body.boost > 0 || body.wound > 0 || body.burst_left > 0)
    hash.add(body.air, body.boost, body.wound, body.burst_left);
}

}  // namespace

void add_team(World& world, std::span<const Vec2> places, std::size_t squad_size) {
  const auto team = static_cast<TeamId>(world.teams.size());
  world.teams.emplace_back();
  ++world.teams_left;
  for (const Vec2 place : places) {
    const auto seat = static_cast<Seat>(world.players.size());
    Random appearance = Random::stream(world.seed, "looks", index(seat));
    Player player{
        .team = team, .watching = seat, .random = Random::stream(world.seed, "player", index(seat))};
    const std::size_t in_team = world[team].members.size();
    player.squad = player.leader = static_cast<Seat>(index(seat) - in_team % squad_size);
    player.squad_size =
        static_cast<std::uint8_t>(std::min(squad_size, places.size() - in_team / squad_size * squad_size));
    player.outfit = static_cast<std::uint8_t>(appearance.below(outfit_count));
    player.name = unused_name(world, appearance);
    player.body.position = round_position(place);
    player.body.health = world.rules.player.health;
    player.body.spread_seed =
        static_cast<std::uint32_t>(Random::stream(world.seed, "spread", index(seat)).next());
    player.trail.fill(player.body.position);
    world.players.push_back(std::move(player));
    world.seats.push_back(seat);
    world[team].members.push_back(seat);
    ++world.players_left;
  }
}

void bring_back(World& world, Seat seat, Vec2 place) {
  Player& player = world[seat];
  if (!player.alive()) ++world.players_left;
  player.body = {.position = round_position(place),
                 .aim = player.body.aim,
                 .health = world.rules.player.health,
                 .spread_seed = player.body.spread_seed};
  player.velocity = {};
  player.watching = seat;
  player.trail.fill(player.body.position);
  if (!player.path.empty()) player.path.emplace_back();
}

void index_players(World& world) {
  DiscList& list = world.where.players;
  list.clear();
  for (const Player& player : world.players)
    player.afoot() ? list.add({player.body.position, 0}) : list.skip();
  for (const Car& car : world.cars)
    world.rules.car.health > 0 && car.state != CarState::wrecked ? list.add({car.chassis.position, 0})
                                                                 : list.skip();
}

void index_world(World& world) {
  SpatialIndex& where = world.where;
  where.figures.resize(world.players.size());
  for (const Seat seat : world.seats) {
    const Player& player = world[seat];
    where.figures[index(seat)] = {
        {static_cast<Key>(seat), as_seen(player.body.position), player.body.aim.rounded_to(seen_aim_bits),
         just_attacked(world, player), appearance_of(world, player)},
        player.team};
  }
  index_actors(world);

  const bool has_new_cover =
      std::exchange(where.terrain_revision, world.terrain.revision()) != world.terrain.revision();
  if (!std::exchange(where.piles_changed, false) && !has_new_cover) return;
  where.piles.clear();
  for (const Pile& pile : world.piles)
    add(where.piles, world.terrain, {pile.position, world.rules.view.item_radius});
}

std::uint64_t hash_world(const World& world) {
  const std::vector<ItemId>& order = world.rules.hash_order;
  StateHash hash;
  hash.add(world.tick, world.zone.schedule.to.centre, world.zone.schedule.to.radius);
  for (const Player& player : world.players) hash_body(hash, player, world.rules);
  for (const Score& score : world.scores.teams) hash.add(score.points);
  for (const Pile& pile : world.piles)
    hash.add(pile.position, static_cast<ItemId>(std::ranges::find(order, pile.item) - order.begin()),
             pile.count);
  for (const Bullet& bullet : world.bullets)
    hash.add(bullet.path.origin, bullet.angle.units, bullet.range_left);
  for (const Grenade& grenade : world.grenades) hash.add(grenade.position, grenade.bursts);
  for (const Smoke& smoke : world.smokes) hash.add(smoke.position, smoke.clears);
  for (const Car& car : world.cars)
    hash.add(car.chassis.position, car.chassis.heading.units, car.chassis.speed);
  for (const float health : world.obstacle_health) hash.add(health);
  for (const Condition condition : world.terrain.conditions()) hash.add(condition);
  return hash.value();
}

}  // namespace parlor::royale
