// What a player may ask for. The host, the bot and the ghost under the pointer all go by `check_order`.

#pragma once

#include <optional>

#include "core/bytes.hpp"
#include "towers/shared/scene.hpp"

namespace parlor::towers {

struct Order {
  enum class Kind : std::uint8_t { build, upgrade, sell, aim, call_wave, pause, hasten };
  static constexpr std::size_t kinds = 7;

  Kind kind = Kind::build;
  TilePos tile;
  std::size_t choice = 0;  ///< A kind of tower, a targeting, 1 to pause and 0 to go on, or a haste.
};

enum class Verdict : std::uint8_t {
  allowed,
  not_grass,
  occupied,
  too_dear,
  not_yours,
  top_level,
  not_offered
};

Verdict check_order(const Scenario& scenario, const Scene& scene, PlayerId player, const Order& order);

int refund_for(const Scenario& scenario, const Tower& tower);
/// What each player gains if the next wave is called now.
int early_bonus(const Scenario& scenario, const Scene& scene);

Buffer encode_order(const Order& order);
std::optional<Order> decode_order(Bytes message);

}  // namespace parlor::towers
