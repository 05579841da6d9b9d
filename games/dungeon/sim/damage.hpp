// What blows do to mobs and to heroes.

#pragma once

#include "dungeon/sim/reach.hpp"

namespace parlor::dungeon {

/// A hero's blows land on mobs, decorations and the ground, and carry what `traits` do to whatever is hit.
void land_blows(World& world, Hero& hero, const std::vector<Blow>& blows, const Traits& traits, Means means);
/// Gives a mob that was hit from there the statuses of `traits`, and moves it as they say.
void afflict(World& world, Mob& mob, const Traits& traits, TilePos from);
/// A mob that the terrain hurts, with no hero to blame, is not drawn to one.
void hurt_mob(World& world, Mob& mob, int damage, Hero* by);
/// It counts as a kill, but leaves nothing behind.
void lose_to_chasm(World& world, Mob& mob);

/// One of the two is set.
struct Cause {
  Mob* mob = nullptr;
  ItemId hazard = ItemId::none;
};

void hurt_hero(World& world, Hero& hero, const Cause& cause, int damage);
/// Gives a hero who was hit the statuses of `traits`.
void afflict(World& world, Hero& hero, const Traits& traits, const Cause& cause);
void heal_hero(World& world, Hero& hero, int amount);
void gain_gold(World& world, const Hero& hero, int amount);

std::optional<TilePos> free_cell_beside(const World& world, TilePos cell);
/// Which of its phases a mob is in, from 1.
int phase_of(const Species& species, const Mob& mob);

}  // namespace parlor::dungeon
