#pragma once

#include "royale/rules/world.hpp"

namespace parlor::royale {

void add_pile(World& world, Vec2 position, ItemId item, int count);

/// The same start for every player, near their spawn, and random finds elsewhere.
void lay_out_loot(World& world);
void spill_obstacle(World& world, ObstacleId id);

void pick_up(World& world, Player& player);
void drop_gun(World& world, Player& player, Slot slot);
/// Drops one stack of it.
void drop_item(World& world, Player& player, ItemId item);
void drop_everything(World& world, Player& player);

}  // namespace parlor::royale
