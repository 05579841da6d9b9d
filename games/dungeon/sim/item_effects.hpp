// Casting, throwing, drinking and reading.

#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

enum class Cost : std::uint8_t { nothing, turn };

/// Whether what is in a slot can be cast from there.
bool is_castable(const Item& item, std::size_t place);
/// Whether the hero has the mana or the charges for it now.
bool is_ready(const Content& content, const Hero& hero, std::size_t place);
/// At the chosen cell, or else the way that the hero faces.
Cost cast(World& world, Hero& hero, std::size_t place, std::optional<TilePos> chosen);
/// What a potion, a scroll, an ability or a shrine does to whoever uses it.
void affect_user(World& world, Hero& hero, const Traits& traits);
/// Finds the traps and the secret doors within so many cells.
void search_around(World& world, const Hero& hero, int trap_range, int door_range);
void recharge_wands(const Content& content, Hero& hero);

}  // namespace parlor::dungeon
