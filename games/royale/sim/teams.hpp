#pragma once

#include "royale/sim/vision.hpp"
#include "royale/sim/world.hpp"

namespace parlor::royale {

/// Starts on a knocked teammate in reach; false if there is none.
bool start_reviving(World& world, Player& medic);
void finish_reviving(World& world, const Player& medic);
/// Cancels revivals whose target is out of reach, and drains the knock bar of those who are not being
/// revived.
void update_knocked(World& world);

/// Marks on each team's map the enemies whom any of its members sees.
void spot_enemies(World& world, Vision& vision);

/// Moves a dead player's view on to the next player whom they may watch: a teammate, while one lives.
void watch_next(World& world, Seat viewer);
/// Gives each dead player a living one to spectate.
void assign_spectators(World& world);

}  // namespace parlor::royale
