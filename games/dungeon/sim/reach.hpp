// Where blows fall, and how hard. None of this changes the world.

#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

enum class Walls : std::uint8_t { stop, are_passed };
/// Some mobs resist one or the other.
enum class Means : std::uint8_t { weapon, magic };

/// The cells of the map that a pattern covers. One inside a wall counts only while a mob is in it.
std::vector<Blow> lay_pattern(const World& world, const Pattern& pattern, TilePos origin, Facing facing,
                              Walls walls = Walls::stop);
/// With the water that carries them, if they are lightning.
std::vector<Blow> conducted(const World& world, std::vector<Blow> blows, const Traits& traits);

/// With what the hero wears. `ItemId::none` is the bare hand.
Pattern weapon_pattern(const Content& content, const Hero& hero, ItemId weapon);
std::vector<Blow> weapon_reach(const World& world, const Hero& hero, Facing facing);
/// Zero if the pattern does no damage.
int hits_to_kill(const Pattern& pattern, int health);
/// What a hero's blow does to that mob as it is now. `traits` are those of all that the hero wears.
int damage_to_mob(const World& world, const Hero& hero, const Traits& traits, const Mob& mob, int damage,
                  Means means);

/// Where one of a mob's attacks would fall, before armour.
std::vector<Blow> attack_reach(const World& world, const Mob& mob, const Attack& attack, Facing facing);
std::vector<Blow> hazard_reach(const World& world, const Hazard& hazard);
/// What the terrain's own hazard of fire, gas or a fall does on this floor.
int terrain_damage(const World& world, ItemId hazard);
/// Whether somebody with `own` traits is unharmed by a blow that has those.
bool is_proof(const Traits& own, const Traits& blow);
/// What is left of a blow with those traits once a hero who has `own` has taken it.
int damage_to_hero(const Traits& own, const Traits& blow, int damage);

/// The cells in sight that an item can be aimed at. For one that starts from the hero, those that it can
/// cover.
std::vector<TilePos> spell_targets(const World& world, const Hero& hero, const Item& spell);
bool can_aim_at(const World& world, const Hero& hero, const Item& spell, TilePos target);
/// Where it would fall if it were aimed at that cell.
std::vector<Blow> spell_reach(const World& world, const Hero& hero, const Item& spell, TilePos target);

}  // namespace parlor::dungeon
