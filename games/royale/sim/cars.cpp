#include <algorithm>

#include "royale/shared/interaction.hpp"
#include "royale/sim/damage.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

/// Below this share of its top speed a car hurts nobody.
constexpr float harmless_speed = 1.0F / 3;
constexpr float seconds_between_hits = 1;

bool is_parking_space(const Terrain& terrain, TilePos middle) {
  const Map& map = terrain.map();
  for (const TilePos tile : TileRect{middle, middle}.grown(1)) {
    if (!terrain.is_open(tile) || map.is_waterside(tile) || map.building_on(tile) != nullptr ||
        map.canopy_touching(tile) != ObstacleId::none)
      return false;
  }
  return true;
}

void seat_riders(World& world, const Car& car) {
  const auto& [position, heading, speed] = car.chassis;
  for (std::size_t i = 0; i < car.riders.size(); ++i) {
    Player& rider = world[car.riders[i]];
    const auto seat = static_cast<CarSeat>(i + 1);
    rider.body.ride = seat == CarSeat::driver ? Ride{seat, heading, speed} : Ride{seat};
    rider.body.position = position + seat_offset(seat, heading, world.rules);
    rider.velocity = heading.direction() * (static_cast<float>(speed) / position_steps_per_px);
  }
}

void follow_driver(World& world, Car& car) {
  if (!car.riders.empty()) car.chassis = chassis_of(world[car.riders.front()].body, world.rules);
}

}  // namespace

void park_cars(World& world) {
  Random random = Random::stream(world.seed, "cars");
  int wanted = ceil_to_int(world.rules.car.per_player * static_cast<float>(world.players.size()));
  const int last = world.map->walls().width() - 1;
  for (int tries = 200 * wanted; tries > 0 && wanted > 0; --tries) {
    const int x = random.between(0, last);
    const TilePos tile{x, random.between(0, last)};
    const Vec2 place = world.map->centre_of(tile);
    const auto crowds = [&](const Car& car) {
      return within(car.chassis.position, place, 5 * world.rules.car.radius);
    };
    // On a road, unless they are hard to find.
    if (!world.map->landscape().roads.empty() && tries > 20 * wanted && !world.map->is_road(tile)) continue;
    if (!is_parking_space(world.terrain, tile) || std::ranges::any_of(world.cars, crowds)) continue;
    world.cars.push_back({{place, random.angle().rounded_to(4)}});
    --wanted;
  }
}

void get_in(World& world, Seat seat) {
  Player& player = world[seat];
  const Vec2 here = player.body.position;
  Car* best = nullptr;
  for (Car& car : world.cars) {
    const bool welcome = car.state != CarState::wrecked && car.riders.size() < car_seat_count &&
                         (car.riders.empty() || world[car.riders.front()].team == player.team);
    if (!welcome || !can_board(here, car.chassis.position, world.terrain, world.rules)) continue;
    if (best == nullptr || distance(here, car.chassis.position) < distance(here, best->chassis.position))
      best = &car;
  }
  if (best == nullptr) return;
  follow_driver(world, *best);
  best->riders.push_back(seat);
  player.car = static_cast<CarId>(best - world.cars.data());
  if (player.body.task != Task::reloading) player.body.stop_task();
  seat_riders(world, *best);
}

void get_out(World& world, Seat seat) {
  Player& player = world[seat];
  if (!player.body.riding()) return;
  Car& car = world[player.car];
  follow_driver(world, car);
  std::erase(car.riders, seat);
  player.body.ride = {};
  player.body.position =
      round_position(world.terrain.settle({player.body.position, world.rules.player.body_radius}));
  seat_riders(world, car);
}

void move_cars(World& world) {
  for (Car& car : world.cars) {
    if (car.riders.empty() && car.chassis.speed == 0) continue;
    if (car.riders.empty()) roll(car.chassis, std::nullopt, world.terrain, world.rules);
    follow_driver(world, car);
    seat_riders(world, car);
  }
}

void hurt_car(World& world, Car& car, float amount, Seat attacker) {
  const float health = world.rules.car.health;
  const bool is_friendly = !car.riders.empty() && world[car.riders.front()].team == world[attacker].team;
  if (health <= 0 || car.state == CarState::wrecked || is_friendly) return;
  car.damage += amount;
  if (car.damage > health / 2) car.state = CarState::smoking;
  if (car.damage < health) return;
  while (!car.riders.empty()) get_out(world, car.riders.back());
  car.state = CarState::wrecked;
  car.chassis.speed = 0;
  set_off(world, car.chassis.position, attacker);
}

void run_over(World& world) {
  const Rules& rules = world.rules;
  std::vector<std::uint32_t> near;
  for (const Car& car : world.cars) {
    const float pace =
        static_cast<float>(car.chassis.speed) / position_steps_per_px / rules.per_tick(rules.car.speed);
    if (car.riders.empty() || pace < harmless_speed) continue;
    const Seat driver = car.riders.front();
    Circle bonnet = axle_of(car.chassis, 1, rules);
    bonnet.radius += rules.player.body_radius / 2;
    for (const std::uint32_t id : world.where.players.near(Box::around(bonnet.centre, bonnet.radius), near)) {
      if (id >= world.players.size()) break;
      Player& victim = world.players[id];
      if (!victim.alive() || victim.team == world[driver].team || victim.body.riding() ||
          !bonnet.contains(victim.body.position) ||
          world.tick - victim.run_over_at < rules.ticks(seconds_between_hits))
        continue;
      victim.run_over_at = world.tick;
      wound(world, static_cast<Seat>(id), rules[rules.car.weapon].body_damage * pace,
            {Cause::weapon, driver, rules.car.weapon}, car.chassis.heading);
    }
  }
}

}  // namespace parlor::royale
