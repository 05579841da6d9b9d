// What the hero carries. None of this takes a turn.

#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

/// An empty slot of the item's own kind, or else an empty one in the pack.
std::optional<std::size_t> room_for(const World& world, ItemId item);
/// False if there is no room.
bool add_to_pack(World& world, ItemId item);
/// Whatever is in the other slot comes back in exchange.
void move_item(World& world, std::size_t from, std::size_t to);
void use_item(World& world, std::size_t place);
void drop_item(World& world, std::size_t place);

/// What `interact` would deal with: the chest ahead, an item underfoot or ahead, or the stairs.
const Prop* prospect(const World& world);
void interact(World& world);

}  // namespace parlor::dungeon
