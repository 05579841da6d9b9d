#pragma once

#include "royale/sim/world.hpp"

namespace parlor::royale {

/// A weighted random index. They must not all be zero.
std::size_t draw(const std::vector<int>& odds, Random& random);

void add_pile(World& world, Vec2 position, ItemId item, int count);

/// The same start for every player, near their spawn, and random finds elsewhere and in buildings.
void lay_out_loot(World& world);
void spill_obstacle(World& world, ObstacleId id);

/// Takes the pile that `pile_in_reach` chooses. A supply crate is opened instead.
void pick_up(World& world, Player& player, std::optional<ItemId> only);
void drop_gun(World& world, Player& player, Slot slot);
/// Drops one stack of it.
void drop_item(World& world, Player& player, ItemId item);
void drop_everything(World& world, Player& player);

}  // namespace parlor::royale
