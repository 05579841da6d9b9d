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
  for (const Player& player : world.players)
    player.alive() ? add_actor(player.body.position, world.rules.player.body_radius) : where.actors.skip();
  where.starts.bullets = where.actors.size();
  for (const Bullet& bullet : world.bullets) add_actor(bullet.path.origin, 0);
  where.starts.effects = where.actors.size();
  for (const Effect& effect : world.effects) add_actor(effect.position, 0);
  where.starts.cars = where.actors.size();
  for (const Car& car : world.cars) add_actor(car.chassis.position, 1.5F * world.rules.car.radius);
  where.starts.grenades = where.actors.size();
  for (const Grenade& grenade : world.grenades) add_actor(grenade.position, 0);
}

}  // namespace

void add_team(World& world, std::span<const Vec2> places) {
  const auto team = static_cast<TeamId>(world.teams.size());
  world.teams.emplace_back();
  ++world.teams_left;
  for (const Vec2 place : places) {
    const auto seat = static_cast<Seat>(world.players.size());
    Random appearance = Random::stream(world.seed, "looks", index(seat));
    Player player{
        .team = team, .watching = seat, .random = Random::stream(world.seed, "player", index(seat))};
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

void index_players(World& world) {
  DiscList& list = world.where.players;
  list.clear();
  for (const Player& player : world.players)
    player.alive() ? list.add({player.body.position, 0}) : list.skip();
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
  // The hashes that `parlor simulate` prints cover at least this many.
  const std::size_t items_hashed = std::max<std::size_t>(24, world.rules.items.size());
  StateHash hash;
  hash.add(world.tick, world.zone.schedule.to.centre, world.zone.schedule.to.radius);
  for (const Player& player : world.players) {
    const Body& body = player.body;
    hash.add(body.position, body.aim.units, body.life, body.health, body.task, body.task_left, body.cooldown);
    hash.add(body.inventory.held, player.kills, player.damage_dealt);
    for (const Gun& gun : body.inventory.slots) hash.add(gun.weapon, gun.loaded);
    for (const std::uint16_t count : std::span(body.inventory.carried).first(items_hashed)) hash.add(count);
  }
  for (const Pile& pile : world.piles) hash.add(pile.position, pile.item, pile.count);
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
