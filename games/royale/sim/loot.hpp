#pragma once

#include "royale/sim/world.hpp"

namespace parlor::royale {

/// A weighted random index. They must not all be zero.
std::size_t draw(const std::vector<int>& odds, Random& random);

void add_pile(World& world, Vec2 position, ItemId item, int count);

/// A place about `reach` from `centre` that a player can walk straight to; `centre` if none is found.
Vec2 place_near(const World& world, Vec2 centre, float reach, Random& random);
/// A new loot spawn: a full stack, or a loaded gun with its ammunition beside it.
void add_find(World& world, Vec2 place, ItemId item, Random& random);

/// The same start for every player, near where they spawn or land.
void lay_out_start(World& world, const Player& player, Random& random);
/// That for everybody who starts on the ground, and random finds elsewhere and in buildings.
void lay_out_loot(World& world);
void spill_obstacle(World& world, ObstacleId id);

/// Takes the pile that `pile_in_reach` chooses. A supply crate is opened instead.
void pick_up(World& world, Player& player, std::optional<ItemId> only);
void drop_gun(World& world, Player& player, Slot slot);
/// Drops one stack of it.
void drop_item(World& world, Player& player, ItemId item);
void drop_everything(World& world, Player& player);
/// Where the dead return, each leaves one find, and the oldest loot makes way.
void drop_spoils(World& world, Player& player);

}  // namespace parlor::royale
