#include "royale/shared/car.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "royale/shared/position.hpp"

namespace parlor::royale {

namespace {

/// This and the seats are in radii.
constexpr float half_wheelbase = 0.72F;
constexpr std::array<Vec2, car_seat_count + 1> seat_places{
    {{0, 0}, {0.38F, -0.45F}, {0.38F, 0.45F}, {-0.69F, -0.45F}, {-0.69F, 0.45F}}};
/// The share of top speed that is kept through the sharpest turn.
constexpr float cornering = 0.25F;

/// The push that moves an axle out of the terrain. A car fits through no door.
Vec2 push_on(Circle axle, const Terrain& terrain) {
  const Vec2 start = axle.centre;
  axle.centre = terrain.settle(axle);
  for (const TilePos tile : terrain.map().tiles_of(Box::around(axle.centre, axle.radius))) {
    if (const Building* building = terrain.map().building_on(tile))
      axle.centre += push_out(axle, building->roof);
  }
  return axle.centre - start;
}

}  // namespace

void roll(Chassis& car, std::optional<Angle> steering, const Terrain& terrain, const Rules& rules) {
  float wanted = 0;
  if (steering) {
    const float off = (*steering - car.heading).signed_degrees();
    const float sharpest = rules.per_tick(rules.car.turn_rate);
    car.heading = car.heading + Angle::degrees(std::clamp(off, -sharpest, sharpest));
    wanted = rules.per_tick(rules.car.speed) * std::max(cornering, 1 - std::abs(off) / 150);
    if (terrain.map().is_water(car.position)) wanted *= rules.river.slows_to * rules.river.slows_to;
  }
  float speed = static_cast<float>(car.speed) / position_steps_per_px;
  // Never by less than a step, or rounding would undo it.
  const auto gain = [&](float rate) {
    return std::max(rules.per_tick(rules.per_tick(rate)), 1 / position_steps_per_px);
  };
  speed += std::clamp(wanted - speed, -gain(rules.car.braking), gain(rules.car.acceleration));

  const Vec2 forward = car.heading.direction();
  car.position += forward * speed;
  const Vec2 unhindered = car.position;
  for (const float end : {-1.0F, 1.0F, -1.0F}) car.position += push_on(axle_of(car, end, rules), terrain);
  speed += std::min(0.0F, dot(car.position - unhindered, forward)) / 2;
  car.position = round_position(car.position);
  car.speed = static_cast<std::uint16_t>(round_to_int(std::max(0.0F, speed) * position_steps_per_px));
}

Vec2 seat_offset(CarSeat seat, Angle heading, const Rules& rules) {
  const Vec2 place = seat_places[index(seat)] * rules.car.radius;
  const Vec2 forward = heading.direction();
  return round_position(forward * place.x + perpendicular(forward) * place.y);
}

Circle axle_of(const Chassis& car, float end, const Rules& rules) {
  return {car.position + car.heading.direction() * (end * half_wheelbase * rules.car.radius),
          rules.car.radius};
}

}  // namespace parlor::royale
