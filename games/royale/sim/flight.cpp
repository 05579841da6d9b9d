// The way down. A player who has chosen a place on the map jumps as the plane passes it and glides there; one
// who has not jumps at the end. A glide can be steered by hand instead. A squad follows its leader until a
// member does any of this for themself. Every glide ends with a descent to the nearest open ground.

#include <algorithm>
#include <array>

#include "royale/sim/loot.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

constexpr float descent_seconds = 1;

/// Where a follower keeps, from the leader.
Vec2 formation_place(const World& world, Seat seat) {
  constexpr std::array<Vec2, max_squad_size> corners{{{-1, -1}, {1, 1}, {1, -1}, {-1, 1}}};
  return corners[index(seat) - index(world[seat].squad)] * (4 * world.rules.player.body_radius);
}

Vec2 on_map(const World& world, Vec2 point) {
  return world.map->box_of(world.map->walls().bounds().grown(-1)).nearest_to(point);
}

void jump(const World& world, Player& player) {
  player.body.air = Air::gliding;
  player.glide.descends = world.tick + world.rules.flight.glide_time;
}

void ride_plane(const World& world, Player& player) {
  const Flight& flight = world.flight;
  const Glide& glide = player.glide;
  player.body.position = round_position(flight.at(moment_of(world.tick)));
  const bool has_passed =
      glide.chosen && dot(glide.landing - player.body.position, flight.to - flight.from) <= 0;
  const bool is_time = glide.follows ? world[player.leader].body.air != Air::aboard : has_passed;
  if (world.tick >= flight.arrives || (world.tick >= flight.leaves && is_time)) jump(world, player);
}

/// True once they are there.
bool glide_toward(const World& world, Body& body, Vec2 goal) {
  const float step = world.rules.per_tick(world.rules.flight.glide_speed);
  const bool arrives = within(body.position, goal, step);
  body.position = round_position(arrives ? goal : body.position + unit(goal - body.position) * step);
  return arrives;
}

void glide_on(World& world, Player& player) {
  Glide& glide = player.glide;
  if (!glide.descending && world.tick >= glide.descends) {
    glide = {.landing = world.map->landing_ground_near(player.body.position),
             .chosen = true,
             .descending = true,
             .descends = world.tick};
  }
  if (!glide_toward(world, player.body, glide.landing)) return;
  if (!glide.descending) {
    if (!glide.steered && !glide.follows) glide.descends = world.tick;
  } else if (world.tick - glide.descends >= world.rules.ticks(descent_seconds)) {
    player.body.air = Air::ground;
    player.ping_until = {};
    player.trail.fill(player.body.position);
    lay_out_start(world, player, player.random);
  }
}

}  // namespace

void board_plane(World& world) {
  const float width = world.map->size();
  Random random = Random::stream(world.seed, "flight");
  const Vec2 way = random.angle().direction();
  const Vec2 through = world.middle() + perpendicular(way) * (width * random.between(-0.12F, 0.12F));
  const Vec2 half = way * (0.44F * width);
  const Tick leaves = world.tick + world.rules.flight.wait;
  world.flight = {as_seen(through - half), as_seen(through + half), leaves,
                  leaves + world.rules.ticks(2 * length(half) / world.rules.flight.speed)};
  for (const Seat seat : world.seats) {
    Player& player = world[seat];
    player.body.air = Air::aboard;
    player.body.position = world.flight.from;
    player.glide = {.landing = as_seen(player.random.point_in({through + half * 0.6F, 0.15F * width})),
                    .follows = seat != player.leader};
  }
}

void lead_squad(World& world, Seat seat) {
  for (const Seat member : world.squad_of(world[seat])) {
    Player& player = world[member];
    player.leader = seat;
    if (player.body.air == Air::aboard) player.glide.follows = member != seat;
  }
}

void parachute(World& world, Player& player) {
  player.body.air = Air::gliding;
  player.glide = {.landing = player.body.position,
                  .steered = true,
                  .descends = world.tick + world.rules.ticks(2 * descent_seconds)};
}

void steer_in_air(World& world, Seat seat, const Command& command) {
  Player& player = world[seat];
  Body& body = player.body;
  Glide& glide = player.glide;
  const Verb verb = command.action.verb;
  body.aim = command.aim;
  if (glide.descending) return;
  const auto take_over = [&](Vec2 landing, bool steered) {
    glide = {
        .landing = on_map(world, landing), .chosen = true, .steered = steered, .descends = glide.descends};
  };
  if (verb == Verb::ping) take_over(world.map->centre_of(command.action.place), false);
  if (body.air == Air::gliding) {
    const float step = world.rules.per_tick(world.rules.flight.glide_speed);
    if (command.moving) take_over(body.position + command.heading.direction() * step, true);
    if (verb != Verb::interact) return;
    glide.follows = false;
    glide.descends = world.tick;
  } else if (verb == Verb::follow && seat != player.leader) {
    glide.follows = !glide.follows;
  } else if (verb == Verb::interact && world.tick >= world.flight.leaves) {
    if (!glide.chosen || glide.follows) take_over(body.position, true);
    jump(world, player);
  }
}

void fly(World& world) {
  for (const Seat seat : world.seats) {
    Player& player = world[seat];
    if (!player.body.airborne()) continue;
    if (Glide& glide = player.glide; glide.follows) {
      const Player& leader = world[player.leader];
      glide.landing = on_map(world, leader.glide.landing + formation_place(world, seat));
      glide.chosen = leader.glide.chosen;
      if (leader.body.air != Air::aboard) glide.descends = leader.glide.descends;
    }
    player.body.air == Air::aboard ? ride_plane(world, player) : glide_on(world, player);
  }
}

}  // namespace parlor::royale
