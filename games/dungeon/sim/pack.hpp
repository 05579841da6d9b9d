// What a hero carries. None of this takes a turn.

#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

/// How far a hero can hand something to a friend.
constexpr int giving_range = 3;

/// Whatever is in the other slot comes back in exchange.
void move_item(World& world, Hero& hero, std::size_t from, std::size_t to);
/// Eats it, puts it on or takes it off.
void use_item(World& world, Hero& hero, std::size_t place);
void drop_item(World& world, Hero& hero, std::size_t place);
void give_item(World& world, Hero& hero, std::size_t place, Hero& other);
/// What a hero gets by taking that prop.
Stack stack_in(const Content& content, const Prop& prop);

void learn_talent(World& world, Hero& hero, std::size_t offer);
void change_class(World& world, Hero& hero, std::size_t role);

}  // namespace parlor::dungeon
