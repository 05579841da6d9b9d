// Steps, slides, shoves and falls, and what the ground does to whoever arrives on it.

#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

/// Only a push ends in a slam against whatever is in the way.
enum class Shove : std::uint8_t { push, pull };

/// Where a step that way ends, after any slide. A slide stops short of a chasm.
TilePos end_of_step(const World& world, const Hero& hero, Facing facing);
/// Puts a hero on a cell, who then takes what lies there, and suffers its web, trap or chasm.
void move_hero(World& world, Hero& hero, TilePos to);
void shove(World& world, Hero& hero, Facing facing, int cells);
/// Takes the whole party down a floor, unless there is none or a friend is there to catch the hero.
void fall(World& world, Hero& hero, bool jumped);

bool can_fall(const Species& species);
/// The cell ahead must be free.
void step_mob(World& world, Mob& mob, Facing facing);
/// It loses its aim, so nothing falls where the player was not warned.
void shove(World& world, Mob& mob, Facing facing, int cells, Shove kind);
void change_places(World& world, Hero& hero, Mob& mob);
void blink_away(World& world, Mob& mob);

}  // namespace parlor::dungeon
