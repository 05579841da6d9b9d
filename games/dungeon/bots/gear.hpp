// How a bot judges items, by their numbers, and what it does with those in its pack.

#pragma once

#include "dungeon/sim/auto_travel.hpp"

namespace parlor::dungeon {

int weapon_score(const Snapshot& snapshot, ItemId weapon);
/// The slot that a weapon, an accessory or a spell would improve, if any.
std::optional<std::size_t> slot_to_improve(const Snapshot& snapshot, const Hero& hero, ItemId item);
/// Learns a talent, or equips, hands over or drops one thing. None of it takes a turn.
std::optional<Order> tidy_pack(const Snapshot& snapshot);
/// Eats or drinks what a hurt hero needs.
std::optional<Order> restore(const Snapshot& snapshot);
/// Uses what is best used in peace, such as an unknown scroll.
std::optional<Order> use_in_peace(const Snapshot& snapshot);
/// Whether the bot that leads would go to it.
bool is_worth_having(const Snapshot& snapshot, const Prop& prop);

}  // namespace parlor::dungeon
