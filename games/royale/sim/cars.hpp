#pragma once

#include "royale/sim/world.hpp"

namespace parlor::royale {

void park_cars(World& world);

/// Into the nearest car in reach that holds no enemy. The first one in drives.
void get_in(World& world, Seat seat);
/// If they are in a car. Those behind them move up, so the next one drives.
void get_out(World& world, Seat seat);

/// Brings each car to where its driver has taken it, or lets it roll on, and its passengers with it.
void move_cars(World& world);
/// Hurts the enemies whom a driven car has hit. The players must have been indexed.
void run_over(World& world);

}  // namespace parlor::royale
