#include "royale/sim/world.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/hash.hpp"
#include "engine/nickname.hpp"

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

void add(Quadtree& tree, const Map& map, Vec2 position, std::size_t id) {
  tree.add(position, id, map.may_cover(position) ? 1 : 0);
}

template <class Things, class Position>
void rebuild(Quadtree& tree, const Map& map, const Things& things, Position position) {
  tree.clear();
  for (std::size_t i = 0; i < things.size(); ++i) add(tree, map, std::invoke(position, things[i]), i);
  tree.build();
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
  Quadtree& tree = world.where.players;
  tree.clear();
  for (const Seat seat : world.seats) {
    if (world[seat].alive()) add(tree, *world.map, world[seat].body.position, index(seat));
  }
  tree.build();
}

void index_world(World& world) {
  SpatialIndex& where = world.where;
  where.figures.resize(world.players.size());
  for (const Seat seat : world.seats) {
    const Player& player = world[seat];
    where.figures[index(seat)] = {
        {static_cast<Key>(seat), as_seen(player.body.position), player.body.aim.rounded_to(seen_aim_bits),
         just_attacked(world, player), appearance_of(world, player)},
        player.team,
        player.alive()};
  }
  if (std::exchange(where.piles_changed, false))
    rebuild(where.piles, *world.map, world.piles, &Pile::position);
  rebuild(where.bullets, *world.map, world.bullets, [](const Bullet& bullet) { return bullet.path.origin; });
  rebuild(where.effects, *world.map, world.effects, &Effect::position);
  rebuild(where.grenades, *world.map, world.grenades, &Grenade::position);
  rebuild(where.noises, *world.map, world.noises, &Noise::position);
  if (std::exchange(where.cars_changed, false))
    rebuild(where.cars, *world.map, world.cars, [](const Car& car) { return car.chassis.position; });
}

std::uint64_t hash_world(const World& world) {
  StateHash hash;
  hash.add(world.tick, world.zone.schedule.to.centre, world.zone.schedule.to.radius);
  for (const Player& player : world.players) {
    const Body& body = player.body;
    hash.add(body.position, body.aim.units, body.life, body.health, body.task, body.task_left, body.cooldown);
    hash.add(body.inventory.held, player.kills, player.damage_dealt);
    for (const Gun& gun : body.inventory.slots) hash.add(gun.weapon, gun.loaded);
    for (const std::uint16_t count : body.inventory.carried) hash.add(count);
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
