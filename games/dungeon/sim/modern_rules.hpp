// The parts of data/modern.toml that are neither items nor mobs.

#pragma once

#include <string>
#include <vector>

#include "dungeon/sim/ids.hpp"
#include "dungeon/sim/traits.hpp"

namespace parlor::dungeon {

struct HeroClass {
  std::string key;
  std::string sprite;
  int health = 100;  ///< A percentage.
  ItemId ability = ItemId::none;
  Traits traits;
  std::vector<ItemId> starts_with;
  std::vector<std::vector<ItemId>> talents;  ///< The choice at each of `ModernRules::talent_levels`.
};

/// How a room with one way in is shut.
enum class Seal : std::uint8_t { door, key, lever, secret };
constexpr std::array<std::string_view, 4> seal_names{"door", "key", "lever", "secret"};

/// A room that is drawn in the content, a letter for each cell.
struct SetPiece {
  static constexpr int side = 9;

  std::string key;
  Seal seal = Seal::door;
  std::vector<std::string> rows;
};

enum class Layout : std::uint8_t { rooms, caves, halls, islands };
constexpr std::array<std::string_view, 4> layout_names{"rooms", "caves", "halls", "islands"};

/// What Modern adds to a theme.
struct Region {
  struct Cover {
    Ground ground = Ground::plain;
    int chance = 0;  ///< A percentage, for each room.
  };

  std::string base;  ///< Of a pack's theme: the key of the one whose region it has.
  Layout layout = Layout::rooms;
  std::vector<Cover> cover;
  std::vector<ItemId> traps;
  std::vector<ItemId> barrels;
  std::vector<std::size_t> set_pieces;
  SpeciesId guardian = SpeciesId::none;  ///< The boss at the stairs.
};

/// Percentages that each hero after the first adds, but for `revival`.
struct PartyRules {
  int health = 0;
  int damage = 0;
  int crowd = 0;
  int revival = 0;  ///< The percentage of their health with which a hero gets up.
};

struct ModernRules {
  std::vector<HeroClass> classes;
  std::vector<int> talent_levels;
  int levels_per_damage = 0;
  std::vector<SetPiece> set_pieces;
  std::vector<std::size_t> common_pieces;  ///< Every floor has the first, and others while there is room.
  std::vector<std::size_t> descent;  ///< The theme of each floor of the full game.
  SpeciesId tutor = SpeciesId::none;
  SpeciesId mimic = SpeciesId::none;
  ItemId fire = ItemId::none;  ///< The hazards that say what the terrain does.
  ItemId gas = ItemId::none;
  ItemId fall = ItemId::none;
  std::vector<int> health;  ///< The mobs' percentage on each floor, as is the next.
  std::vector<int> damage;
  int slam = 0;
  int rest_on_stairs = 0;
  int trap_chance = 0;
  int barrel_chance = 0;
  int loot_chance = 0;
  int brand_chance = 0;
  int gold_chance = 0;
  int gold_pile = 0;
  int price_per_floor = 0;
};

}  // namespace parlor::dungeon
