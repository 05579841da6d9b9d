// Walks, wades, shoots and drives at random through a random map, and hashes every step. It is built natively
// and as WebAssembly, and tests/same-in-wasm.mjs compares the two.

#include <cinttypes>
#include <cstdio>

#include "core/random.hpp"
#include "royale/shared/body.hpp"

namespace parlor::royale {

namespace {

/// Numbers that floats cannot hold exactly, so that any difference in rounding shows.
Rules awkward_rules() {
  Rules rules{.tick_rate = 60, .player = {.body_radius = 29.7F, .speed = 361.3F}};
  rules.weapons = {{.range = 700, .spread = 31.1F, .fire_time = 3}};
  rules.obstacles = {{.radius = 50.3F}, {.radius = 99.1F}, {.square = true, .radius = 98.7F}};
  rules.map.tile = 100;
  rules.river = {.width = 301.7F, .slows_to = 0.61F};
  rules.car = {
      .radius = 43.3F, .speed = 817.1F, .acceleration = 703.9F, .braking = 1101.3F, .turn_rate = 187.7F};
  return rules;
}

Map random_map(const Rules& rules, Random& random) {
  constexpr int side = 24;
  Grid<bool> walls(side, side);
  for (const TilePos tile : walls.bounds()) walls[tile] = tile.x % 4 == 3 && random.chance(0.5F);
  Landscape landscape{.walls = walls, .rivers = {{{0, 700}, {800, 1300}, {1600, 900}, {2400, 1500}}}};
  Map map(std::move(landscape), rules);
  for (const TilePos plot : TileRect{{0, 1}, {5, 5}}) {
    map.add({4 * plot.x + 1, 4 * plot.y}, static_cast<ObstacleKindId>(random.below(rules.obstacles.size())),
            rules);
  }
  return map;
}

std::uint64_t movement_hash(int seed) {
  Random random(seed);
  const Rules rules = awkward_rules();
  const Map map = random_map(rules, random);
  const Terrain terrain(map, Condition::intact);
  Body body{.position = {1050, 1050}};
  Command command{.firing = true};
  StateHash hash;
  for (int tick = 0; tick < 20'000; ++tick) {
    if (tick == 10'000) body.ride.seat = CarSeat::driver;
    if (tick % 40 == 0) {
      const Vec2 walk = random.point_in({{}, 1});
      command.steer(walk, random.angle());
    }
    const MoveResult move_result = advance(body, command, terrain, rules);
    hash.add(body.position);
    if (!move_result.attacked) continue;
    const Ray shot{body.position,
                   pellet_direction(body.aim, rules.weapons[0], move_result.spread_seed, 0).direction()};
    hash.add(shot.direction, terrain.cast(shot, rules.weapons[0].range).value_or(TerrainHit{}).distance);
  }
  return hash.value();
}

}  // namespace

}  // namespace parlor::royale

#ifdef __wasm__
extern "C" [[clang::export_name("probe")]] std::uint64_t probe(int seed) {
  return parlor::royale::movement_hash(seed);
}
#else
int main() {
  for (int seed = 0; seed < 50; ++seed) std::printf("%" PRIu64 "\n", parlor::royale::movement_hash(seed));
}
#endif
