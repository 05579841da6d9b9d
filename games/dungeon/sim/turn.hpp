#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

using Verb = fb::Verb;

/// What the player, or something on their behalf, asks of the hero. See dungeon.fbs.
struct Order {
  Verb verb = Verb::Wait;
  std::size_t slot = 0;
  TilePos cell;

  static Order go(Facing facing) { return {Verb::Go, index(facing)}; }
};

/// Nothing for bytes that no honest page sends.
std::optional<Order> read_order(Bytes message);

/// The hero acts and then, if that took a turn, the mobs do. Journeys are for `AutoTravel` to break into
/// steps.
void apply_order(World& world, const Order& order);

/// The cells in sight that a spell can be cast at. For one that starts from the hero, those that it can
/// cover.
std::vector<TilePos> spell_targets(const World& world, const Item& spell);
/// Where a spell would fall if it were cast at that cell.
std::vector<Blow> spell_reach(const World& world, const Item& spell, TilePos target);

}  // namespace parlor::dungeon
