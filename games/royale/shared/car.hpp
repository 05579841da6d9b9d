#pragma once

#include <cstdint>
#include <optional>

#include "core/angle.hpp"
#include "royale/shared/terrain.hpp"

namespace parlor::royale {

enum class CarSeat : std::uint8_t { none, driver, front, back_left, back_right };
constexpr std::size_t car_seat_count = 4;
static_assert(car_seat_count == max_squad_size);

enum class CarState : std::uint8_t { sound, smoking, wrecked };

struct Chassis {
  Vec2 position;
  Angle heading;
  std::uint16_t speed = 0;  ///< In steps of position, a tick.
};

/// One tick. A car turns toward where it is steered and speeds up that way; unsteered, it rolls to a stop.
/// The host and the driver's prediction both call this.
void roll(Chassis& car, std::optional<Angle> steering, const Terrain& terrain, const Rules& rules);

/// From the car's centre, as a rounded position, so that adding it and taking it away again is exact.
Vec2 seat_offset(CarSeat seat, Angle heading, const Rules& rules);

/// A car meets things as two circles, one on each axle. This is the one ahead, for `end` 1, or behind, for
/// -1.
Circle axle_of(const Chassis& car, float end, const Rules& rules);

}  // namespace parlor::royale
