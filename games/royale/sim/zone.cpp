#include <algorithm>
#include <numbers>

#include "royale/sim/damage.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

namespace {

constexpr int most_tries = 30;

/// Whether much of the circle is water.
bool is_at_sea(const World& world, const Circle& circle) {
  const Vec2 seaward = circle.centre + unit(circle.centre - world.middle()) * (0.7F * circle.radius);
  return world.map->is_water(circle.centre) || world.map->is_water(seaward);
}

void announce(World& world, Circle from) {
  const ZonePhase& phase = world.rules.zone[world.zone.phase];
  const float width = world.map->size();
  const float radius = phase.radius * width;

  // Moving the centre toward the middle of the map keeps most of the circle on it, and keeps it inside
  // `from`.
  Random random = Random::stream(world.seed, "zone", world.zone.phase);
  const float inset = std::min(0.8F * radius + 2 * world.map->tile_size(), width / 2);
  const auto draw_centre = [&] {
    return Box{{0, 0}, {width, width}}.grown(-inset).nearest_to(
        random.point_in({from.centre, 0.99F * (from.radius - radius)}));
  };
  Vec2 centre = draw_centre();
  for (int tries = 0; tries < most_tries && world.rules.map.island && is_at_sea(world, {centre, radius});
       ++tries)
    centre = draw_centre();

  const float pace = zone_pace(width, world.rules);
  const auto paced = [pace](Ticks time) { return round_to_int(static_cast<float>(time) * pace); };
  const Tick starts = world.tick + paced(phase.wait);
  world.zone.schedule = {from, {centre, radius}, starts, starts + std::max(1, paced(phase.shrink))};
}

}  // namespace

void open_zone(World& world) {
  const float half = world.map->size() / 2;
  const Circle everywhere{{half, half}, half * std::numbers::sqrt2_v<float>};
  if (!has_respawns(world.goal)) return announce(world, everywhere);
  const Tick never = world.tick + 2 * world.rules.goals[world.goal].time + world.rules.ticks(60);
  world.zone.schedule = {everywhere, everywhere, never, never + 1};
}

void close_zone(World& world) {
  Zone& zone = world.zone;
  if (world.tick >= zone.schedule.ends && zone.phase + 1 < world.rules.zone.size()) {
    ++zone.phase;
    announce(world, zone.schedule.to);
  }
  if (since_start(world.tick) % world.rules.tick_rate != 0) return;

  const Circle safe = zone.schedule.at(world.tick);
  std::vector<Seat> outside;
  for (const Seat seat : world.seats) {
    if (world[seat].alive() && (safe.radius <= 0 || !safe.contains(world[seat].body.position)))
      outside.push_back(seat);
  }
  // The weakest go first, so if the zone would take everybody at once, the healthiest wins.
  std::ranges::stable_sort(outside, {}, [&](Seat seat) { return world[seat].body.health; });
  for (const Seat seat : outside)
    hurt(world, seat, world.rules.zone[zone.phase].damage, {.cause = Cause::zone});
}

}  // namespace parlor::royale
