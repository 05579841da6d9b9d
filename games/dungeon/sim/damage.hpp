// Where blows fall, and what they do.

#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

enum class Walls : std::uint8_t { stop, are_passed };

/// The cells of the map that a pattern covers. One inside a wall counts only while a mob is in it.
std::vector<Blow> lay_pattern(const World& world, const Pattern& pattern, TilePos origin, Facing facing,
                              Walls walls = Walls::stop);
/// With what the hero wears. `ItemId::none` is the bare hand.
Pattern weapon_pattern(const World& world, ItemId weapon);
std::vector<Blow> weapon_reach(const World& world, Facing facing);
/// Where one of a mob's attacks would fall, with the damage that the hero would take there.
std::vector<Blow> attack_reach(const World& world, const Mob& mob, const Attack& attack, Facing facing);
/// Zero if the pattern does no damage.
int hits_to_kill(const Pattern& pattern, int health);

/// The hero's blows land on mobs and decorations, and carry the freezing, poison, push and leech of `traits`.
void land_blows(World& world, const std::vector<Blow>& blows, const Traits& traits);
void hurt_mob(World& world, Mob& mob, int damage);
void hurt_hero(World& world, Mob& attacker, int damage);
void heal_hero(World& world, int amount);
std::optional<TilePos> free_cell_beside(const World& world, TilePos cell);

}  // namespace parlor::dungeon
