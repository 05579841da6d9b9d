// What a bot does with one turn of a fight.

#pragma once

#include "dungeon/sim/auto_travel.hpp"

namespace parlor::dungeon {

/// What the bot may use up.
enum class Spending : std::uint8_t { nothing, anything };

/// A step to a cell that is less threatened, if there is one.
std::optional<Order> order_to_dodge(const Snapshot& snapshot);
/// The strike, spell, wand, thrown thing or ability that is worth most now, if any hurts an enemy.
std::optional<Order> order_to_attack(const Snapshot& snapshot, Spending spending);

}  // namespace parlor::dungeon
