#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

using Verb = fb::Verb;

/// What a player, or something on their behalf, asks of a hero. See dungeon.fbs.
struct Order {
  Verb verb = Verb::Wait;
  std::size_t slot = 0;
  TilePos cell;

  static Order go(Facing facing) { return {Verb::Go, index(facing)}; }
};

/// Nothing for bytes that no honest page sends.
std::optional<Order> read_order(Bytes message);

/// The hero acts and then, if that ends the turn, the world does. Journeys are for `AutoTravel` to break into
/// steps.
void apply_order(World& world, const Order& order, std::size_t hero_number = 0);

}  // namespace parlor::dungeon
