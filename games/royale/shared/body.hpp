#pragma once

#include <cstdint>
#include <optional>

#include "royale/shared/car.hpp"
#include "royale/shared/command.hpp"
#include "royale/shared/flight.hpp"
#include "royale/shared/inventory.hpp"
#include "royale/shared/position.hpp"
#include "royale/shared/terrain.hpp"

namespace parlor::royale {

enum class Life : std::uint8_t { standing, knocked, dead };
enum class Task : std::uint8_t { none, reloading, healing, reviving, throwing, calling };

/// Perks and a boost together speed a player up no more than this. Lag compensation counts on it.
constexpr float most_haste = 1.5F;

struct Ride {
  CarSeat seat = CarSeat::none;
  Angle heading;  ///< This and `speed` are the car's, and are kept only by its driver.
  std::uint16_t speed = 0;

  friend bool operator==(const Ride&, const Ride&) = default;
};

/// The part of a player's state that depends only on their own commands, and so can be predicted.
struct Body {
  Vec2 position;
  Angle aim;
  Life life = Life::standing;
  float health = 0;  ///< While knocked, the knock bar.
  Task task = Task::none;
  ItemId in_use{};  ///< While healing or throwing.
  std::uint8_t throw_reach = 0;  ///< See `Action::reach`.
  Ticks task_left = 0;
  Ticks cooldown = 0;  ///< Until the next shot.
  std::uint32_t spread_seed = 0;  ///< Moves on with each shot that scatters.
  Ride ride;
  Air air = Air::ground;  ///< In the air the host alone moves a body.
  std::uint8_t burst_left = 0;
  Ticks wound = 0;  ///< Toward `Weapon::wind_time`.
  Ticks boost = 0;
  Inventory inventory;

  [[nodiscard]] bool airborne() const { return air != Air::ground; }
  [[nodiscard]] bool riding() const { return ride.seat != CarSeat::none; }
  [[nodiscard]] bool driving() const { return ride.seat == CarSeat::driver; }

  void begin(Task next, Ticks duration) {
    task = next;
    task_left = duration;
  }
  void stop_task() { begin(Task::none, 0); }

  friend bool operator==(const Body&, const Body&) = default;
};

/// The effects of one command on the world beyond the body.
struct MoveResult {
  bool attacked = false;
  std::uint32_t spread_seed = 0;
  float spread = 0;
  bool revived = false;
  bool called = false;
  bool threw = false;  ///< What is `in_use`.
};

/// Runs one command. The host and the client's prediction both call this, and nothing else moves a player.
MoveResult advance(Body& body, const Command& command, const Terrain& terrain, const Rules& rules);

/// Takes out the weapon in a slot, if there is one.
void hold(Body& body, Slot slot, const Rules& rules);

/// The direction of one pellet of a shot.
Angle pellet_direction(Angle aim, const MoveResult& shot, int pellet);

/// How long the body takes over a task, with what it holds and has `in_use`.
Ticks duration_of(Task task, const Body& body, const Rules& rules);

/// The car that a driver is in.
Chassis chassis_of(const Body& driver, const Rules& rules);

}  // namespace parlor::royale
