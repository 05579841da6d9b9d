#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "royale/shared/rules.hpp"

namespace parlor::royale {

enum class ObstacleId : std::uint16_t { none = 0xFFFF };
enum class BuildingId : std::uint16_t { none = 0xFFFF };

/// What the letters of a floor plan mean. Each is one tile. Any other from a to z is a piece of furniture.
namespace plan {
constexpr char wall = '#';
constexpr char door = 'd';
constexpr char gap = 'o';
constexpr char window = 'w';
constexpr char floor = '.';
constexpr char loot = 'l';
constexpr int longest_side = 16;
constexpr int most_furniture = 24;

constexpr bool is_furniture(char letter) {
  return letter >= 'a' && letter <= 'z' && letter != door && letter != gap && letter != window &&
         letter != loot;
}
}  // namespace plan

/// Whether it has only those letters, and is walled all round but for openings, each between two walls.
bool is_valid_plan(const Grid<char>& plan);

/// Where a building is to stand.
struct Site {
  BuildingKindId kind{};
  TilePos corner;  ///< The top left tile.
  std::uint8_t turns = 0;  ///< Of the plan, in clockwise quarters.
};

/// A door, a window or a gap in an outer wall. Shots and sight pass a window, and bodies do not.
struct Opening {
  TilePos tile;
  Box box;
  Vec2 outward;
  std::array<Vec2, 2> jambs;  ///< The ends of its outer face.
  char letter = plan::door;
  ObstacleId door = ObstacleId::none;
};

struct Furniture {
  TilePos tile;
  ObstacleKindId kind{};
};

/// Its walls are thinner than a tile, and run along the middles of the tiles that they take.
struct Building {
  Building(const Site& where, const Rules& rules);

  Site site;
  TileRect plot;
  Box roof;  ///< To the outer faces of the walls. Whoever has their centre in it is inside.
  std::vector<TileRect> wall_tiles;  ///< Windows included.
  std::vector<Box> walls;
  std::vector<Box> barriers;  ///< The walls and the windows.
  std::vector<Opening> openings;
  std::vector<Furniture> furniture;
  std::vector<Vec2> loot_spots;
};

TileRect plot_of(const Site& site, const Rules& rules);

/// The straight runs of a grid's walls, which overlap where they join.
std::vector<TileRect> wall_runs(const Grid<bool>& walls);

}  // namespace parlor::royale
