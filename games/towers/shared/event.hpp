#pragma once

#include <cstdint>

#include "core/vec2.hpp"

namespace parlor::towers {

/// Something to be seen and heard, which leaves no trace in the scene.
struct Event {
  /// Each comment gives the `subject`, the `amount` and the `other`, as far as there are any.
  enum class Kind : std::uint8_t {
    built,  ///< Tower, coins, level. So do the next two.
    upgraded,
    sold,
    called,  ///< None, coins.
    wave,  ///< None, its number.
    shot,  ///< Tower, none, level.
    hit,  ///< Tower, radius, level.
    killed,  ///< Enemy, bounty.
    breach,  ///< Enemy, damage, route.
    healed,  ///< Enemy, health.
    paid,  ///< Tower, coins.
    arc,  ///< Tower, none, level. It has a `from`.
    struck,  ///< Unit, radius. It has a `from`.
    fell,  ///< Unit.
    levelled,  ///< Unit, level, player.
    cast,  ///< Power, radius, player.
    pinged,  ///< None, none, player.
    gave,  ///< Giver, coins, receiver.
    sent,  ///< Send, count, the side that gets it.
    incoming,  ///< Enemy, count, the side that sent it.
    silenced,  ///< Enemy. It has a `from`.
    shattered,  ///< Enemy.
    exploded,  ///< Enemy, radius.
    stolen  ///< Enemy, coins.
  };
  static constexpr std::size_t kinds = 24;

  Kind kind = Kind::built;
  Vec2 at;
  std::size_t subject = 0;
  int amount = 0;
  int other = 0;
  Vec2 from;
};

}  // namespace parlor::towers
