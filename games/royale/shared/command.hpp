#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/angle.hpp"
#include "core/bytes.hpp"
#include "core/grid.hpp"

namespace parlor::royale {

enum class Verb : std::uint8_t {
  none,
  interact,  ///< Jump, dive, revive or pick up. The argument is an item plus 1, or 0 for any.
  reload,
  hold,  ///< The argument is a slot.
  cycle,  ///< The argument is 0 for the previous slot and 1 for the next.
  use,  ///< The argument is a medicine or boost to take, or a grenade to throw.
  drop_gun,  ///< The argument is a slot.
  drop_item,  ///< The argument is an item.
  ping,  ///< In the air, it also chooses where to land.
  emote,  ///< The argument is the emote, from 1.
  watch_next,
  door,  ///< Open or close the one in reach.
  ride,  ///< Get into the car in reach, or out.
  call,  ///< Call back the squad's dead, at the beacon in reach.
  follow,  ///< In the plane: leave the landing to the squad's leader, or stop doing so.
};

/// A one-shot input, as opposed to a held button.
struct Action {
  static constexpr int full_reach = 31;

  Verb verb = Verb::none;
  std::uint8_t argument = 0;
  TilePos place;  ///< Of a ping.
  std::uint8_t reach = 0;  ///< Of a throw, in parts of the grenade's range.

  friend bool operator==(const Action&, const Action&) = default;
};

/// What a player, or a bot, intends for one tick.
struct Command {
  static constexpr int heading_bits = 6;
  static constexpr int aim_bits = 12;

  bool moving = false;
  Angle heading;
  Angle aim;
  bool firing = false;
  std::uint8_t seen_tick = 0;  ///< While firing: the low byte of the tick at which the screen showed others.
  Action action;

  /// Sets where to walk (nowhere, for the zero vector) and aim, to the precision of the wire.
  void steer(Vec2 walk, Angle look);

  friend bool operator==(const Command&, const Command&) = default;
};

constexpr std::size_t max_commands_per_message = 16;

/// From one command up to `max_commands_per_message`.
void encode_commands(std::span<const Command> commands, Buffer& out);
/// Replaces the contents of `commands`; false if the message is malformed.
[[nodiscard]] bool decode_commands(Bytes message, std::vector<Command>& commands);

}  // namespace parlor::royale
