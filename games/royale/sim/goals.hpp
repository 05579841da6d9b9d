// What a match is played for: who scores, who returns, and when it ends.

#pragma once

#include "royale/sim/world.hpp"

namespace parlor::royale {

// goals.cpp
/// Sets the clock and the scoreboard, once everybody is there.
void start_goal(World& world);
void score_kill(World& world, Seat victim, std::optional<Seat> killer);
/// One tick: brings back the dead, scores the hill, reveals enemies, and ends the match when it is won.
void play_goal(World& world);
/// Zero while it is not known. It is their team's, except that the first infected rank above the later ones.
int rank_of(const World& world, Seat seat);
/// The names of the winners, or of their side; empty until there are any.
std::string winner_of(const World& world);

// respawns.cpp
/// Puts everybody on the ground, apart, with their kit.
void spawn_everybody(World& world);
/// At a place that the seed alone decides, so that it tells nothing of where anybody is.
void respawn(World& world, Seat seat);
/// Gives the weapon of the player's step in the gun game.
void arm_from_ladder(World& world, Player& player);
/// Lays out the practice range's guns and dummies round the one player.
void set_up_range(World& world);
Command dummy_command(const World& world, Seat seat);

}  // namespace parlor::royale
