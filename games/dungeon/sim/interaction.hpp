// What the key for interacting does, and going down a floor.

#pragma once

#include "dungeon/sim/item_effects.hpp"

namespace parlor::dungeon {

/// What `interact` would deal with, of the props underfoot or ahead.
const Prop* prospect(const World& world, const Hero& hero);
/// A friend who is down and within reach, who comes before any prop.
const Hero* fallen_friend(const World& world, const Hero& hero);
/// What a ware or a shrine costs that hero.
int price_of(const World& world, const Hero& hero, const Prop& prop);
/// `confirms` is whether the same order has just been warned about.
Cost interact(World& world, Hero& hero, bool confirms);
/// Opens the door that a hero walks into, or says why it stays shut.
Cost open_door(World& world, Hero& hero, TilePos cell);
void enter_next_floor(World& world);

}  // namespace parlor::dungeon
