// Whose turn it is in a party. A hero who is in no danger moves at any time. Those who are in danger each act
// once, in any order, and the world takes its turn when the last of them has. With nobody in danger, the
// world keeps pace with the fastest hero.

#pragma once

#include "dungeon/sim/threats.hpp"

namespace parlor::dungeon {

using TurnState = fb::TurnState;

/// By hero. A lone hero is always `Free`, since the world moves whenever they do.
std::vector<TurnState> turn_states(const World& world, const std::vector<Threat>& threats);
std::vector<TurnState> turn_states(const World& world);

}  // namespace parlor::dungeon
