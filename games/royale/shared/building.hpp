#pragma once

#include <cstdint>
#include <vector>

#include "royale/shared/rules.hpp"

namespace parlor::royale {

enum class ObstacleId : std::uint16_t { none = 0xFFFF };
enum class BuildingId : std::uint16_t { none = 0xFFFF };

/// What the letters of a floor plan mean. Each is one tile.
namespace plan {
constexpr char wall = '#';
constexpr char door = 'd';
constexpr char floor = '.';
constexpr char loot = 'l';
constexpr int longest_side = 16;
}  // namespace plan

/// Whether it has only those letters, and is walled all round but for doors, each between two walls.
bool is_valid_plan(const Grid<char>& plan);

/// Where a building is to stand.
struct Site {
  BuildingKindId kind{};
  TilePos corner;  ///< The top left tile.
  std::uint8_t turns = 0;  ///< Of the plan, in clockwise quarters.
};

struct Doorway {
  TilePos tile;
  Box box;
  Vec2 outward;
  ObstacleId door = ObstacleId::none;
};

/// Its walls are thinner than a tile, and run along the middles of the tiles that they take.
struct Building {
  Building(const Site& where, const Rules& rules);

  Site site;
  TileRect plot;
  Box roof;  ///< To the outer faces of the walls. Whoever has their centre in it is inside.
  std::vector<TileRect> wall_tiles;
  std::vector<Box> walls;
  std::vector<Doorway> doorways;
  std::vector<Vec2> loot_spots;
};

TileRect plot_of(const Site& site, const Rules& rules);

/// The straight runs of a grid's walls, which overlap where they join.
std::vector<TileRect> wall_runs(const Grid<bool>& walls);

}  // namespace parlor::royale
