// What a player may ask for. The host, the bot and the ghost under the pointer all go by `check_order`.

#pragma once

#include <optional>

#include "core/bytes.hpp"
#include "towers/shared/stats.hpp"

namespace parlor::towers {

struct Order {
  enum class Kind : std::uint8_t {
    build,  ///< On `tile`, the kind of tower that is `choice`.
    upgrade,  ///< `choice` is a place in `levels_after`.
    sell,
    aim,  ///< `choice` is a targeting.
    call_wave,
    pause,  ///< `choice` is 1 to pause, and 0 to go on.
    hasten,
    rally,  ///< The soldiers of `tile`, to the road that is nearest to `point`.
    move_hero,
    pick_hero,
    ability,
    cast,  ///< The spell that is `choice`, at `point`.
    use,  ///< The device on `tile`.
    give,  ///< `amount` coins, to the player who is `choice`.
    point,  ///< Shows the others where the player's pointer is. The origin hides it.
    ping,
    send,  ///< The send that is `choice`. `amount` is 1 more than a side, or 0 for each rival in turn.
    look  ///< At the board of the side that is `choice`.
  };
  static constexpr std::size_t kinds = 18;

  Kind kind = Kind::build;
  TilePos tile;
  std::size_t choice = 0;
  Vec2 point;  ///< It is sent in whole px.
  int amount = 0;
};

enum class Verdict : std::uint8_t {
  allowed,
  not_grass,
  occupied,
  too_dear,
  not_yours,
  top_level,
  not_ready,
  too_far,
  not_offered
};

Verdict check_order(const Scenario& scenario, const Scene& scene, PlayerId player, const Order& order);

int refund_for(const Scenario& scenario, const Tower& tower);
/// What each player gains if the next wave is called now.
int early_bonus(const Scenario& scenario, const Scene& scene);

Buffer encode_order(const Order& order);
std::optional<Order> decode_order(Bytes message);

}  // namespace parlor::towers
