#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "royale/shared/landscape.hpp"

namespace parlor::royale {

/// A tree, rock, crate or bush stands on a corner of the grid, and has the four tiles round that to itself.
/// Doors and furniture are obstacles too, whose `corner` is their tile. A door is gone while it is open.
struct Obstacle {
  TilePos corner;
  ObstacleKindId kind{};
  Vec2 centre;
  bool square = false;
  bool door = false;
  bool built_in = false;  ///< It comes with its building.
  float radius = 0;
  float canopy = 0;
  Box box;

  [[nodiscard]] TileRect footprint() const { return {corner - TilePos{1, 1}, corner}; }
  [[nodiscard]] bool solid() const { return radius > 0; }
};

/// Everything that can be in view from one chunk, precomputed.
struct Vicinity {
  std::vector<Box> blockers;  ///< Walls, and each building as one box.
  std::vector<ObstacleId> doors;
  std::vector<ObstacleId> obstacles;
};

using Walls = std::vector<Box> Building::*;

/// Where everything was when the match began. What has been destroyed since is `Terrain`'s.
class Map {
 public:
  static constexpr int chunk_tiles = 8;

  /// It begins with no obstacles but doors and furniture.
  Map(Landscape landscape, const Rules& rules);

  /// Its footprint must be on the map and free, and its canopy must share no tile with another.
  ObstacleId add(TilePos corner, ObstacleKindId kind, const Rules& rules);

  [[nodiscard]] float tile_size() const { return tile_size_; }
  [[nodiscard]] float size() const { return static_cast<float>(walls().width()) * tile_size_; }
  [[nodiscard]] TilePos tile_of(Vec2 point) const { return tile_at(point, tile_size_); }
  [[nodiscard]] TileRect tiles_of(const Box& area) const { return TileRect::touching(area, tile_size_); }
  [[nodiscard]] Vec2 corner_of(TilePos tile) const {
    return Vec2{static_cast<float>(tile.x), static_cast<float>(tile.y)} * tile_size_;
  }
  [[nodiscard]] Box box_of(const TileRect& tiles) const {
    return {corner_of(tiles.min), corner_of(tiles.max + TilePos{1, 1})};
  }
  [[nodiscard]] Vec2 centre_of(TilePos tile) const { return box_of({tile, tile}).centre(); }

  [[nodiscard]] const Landscape& landscape() const { return landscape_; }
  [[nodiscard]] const Grid<bool>& walls() const { return landscape_.walls; }
  /// Whether a wall fills the tile. Everything off the map is wall.
  [[nodiscard]] bool is_wall(TilePos tile) const { return !walls().contains(tile) || walls()[tile]; }
  /// The walls as long boxes, which overlap where they join.
  [[nodiscard]] std::span<const Box> wall_boxes() const { return wall_boxes_; }
  /// How far the ray gets before a wall, be it a building's, or a window, up to `range`.
  [[nodiscard]] float range_to_wall(const Ray& ray, float range) const;
  [[nodiscard]] bool wall_between(Vec2 from, Vec2 to) const;

  [[nodiscard]] std::span<const Building> buildings() const { return buildings_; }
  const Building& operator[](BuildingId id) const { return buildings_[index(id)]; }
  /// The building whose plot the tile is in, or null.
  [[nodiscard]] const Building* building_on(TilePos tile) const {
    const BuildingId id = cells_.contains(tile) ? cells_[tile].building : BuildingId::none;
    return id == BuildingId::none ? nullptr : &(*this)[id];
  }
  /// The building that the point is inside, or null.
  [[nodiscard]] const Building* building_over(Vec2 point) const {
    const Building* building = building_on(tile_of(point));
    return building != nullptr && building->roof.contains(point) ? building : nullptr;
  }
  /// The `walls` or `barriers` of a building that has a wall or a window on the tile; else none.
  [[nodiscard]] std::span<const Box> building_walls_on(TilePos tile,
                                                       Walls which = &Building::barriers) const {
    if (!cells_.contains(tile) || !cells_[tile].built) return {};
    return (*this)[cells_[tile].building].*which;
  }

  [[nodiscard]] bool is_on_bridge(Vec2 point) const;
  /// In a river, a lake or the sea, and not on a bridge, road or deck.
  [[nodiscard]] bool is_water(Vec2 point) const {
    const Patch patch = patch_at(point);
    return patch.touches_water && (patch.in_water || landscape_.river_within(point, river_reach_)) &&
           !is_on_bridge(point);
  }
  /// Whether any of the tile may be under water.
  [[nodiscard]] bool is_waterside(TilePos tile) const {
    return cells_.contains(tile) && cells_[tile].waterside;
  }
  [[nodiscard]] bool is_road(TilePos tile) const { return cells_.contains(tile) && cells_[tile].road; }
  /// Dry, in the open and free, as the match began. So a choice by it tells nothing of what is out of sight.
  [[nodiscard]] bool is_landing_ground(TilePos tile) const {
    if (is_wall(tile)) return false;
    const Cell& cell = cells_[tile];
    return cell.obstacle == ObstacleId::none && cell.canopy == ObstacleId::none &&
           cell.building == BuildingId::none && !cell.waterside;
  }
  /// The middle of the nearest such tile; the point itself if there is none.
  [[nodiscard]] Vec2 landing_ground_near(Vec2 point) const;

  [[nodiscard]] std::span<const Obstacle> obstacles() const { return obstacles_; }
  const Obstacle& operator[](ObstacleId id) const { return obstacles_[index(id)]; }
  [[nodiscard]] ObstacleId obstacle_on(TilePos tile) const {
    return cells_.contains(tile) ? cells_[tile].obstacle : ObstacleId::none;
  }
  [[nodiscard]] ObstacleId canopy_touching(TilePos tile) const {
    return cells_.contains(tile) ? cells_[tile].canopy : ObstacleId::none;
  }
  /// A quick, conservative test of whether a roof or canopy may be over the point.
  [[nodiscard]] bool may_cover(Vec2 point) const { return patch_at(point).covered; }
  /// A quick test that nothing solid has ever been within `reach` of the point. It may say no in error.
  [[nodiscard]] bool is_open_ground(Vec2 point, float reach) const {
    return reach <= clearance_ && !patch_at(point).near_solid;
  }
  /// The same for a stretch of a ray.
  [[nodiscard]] bool is_open_ground(const Ray& ray, float range) const {
    float done = 0;
    while (done <= range && is_open_ground(ray.at(std::min(done + clearance_, range)), 0))
      done += 2 * clearance_;
    return done > range;
  }
  /// What a body that walks there reads.
  void prefetch_around(Vec2 point) const;
  [[nodiscard]] TileRect tiles_under(TilePos corner, float canopy) const;

  [[nodiscard]] TileRect all_chunks() const { return chunks_.bounds(); }
  [[nodiscard]] TileRect chunks_of(const Box& area) const {
    return TileRect::touching(area, tile_size_ * chunk_tiles).clipped_to(all_chunks());
  }
  [[nodiscard]] std::span<const ObstacleId> obstacles_in(TilePos chunk) const {
    return chunks_[chunk].obstacles;
  }
  [[nodiscard]] const Vicinity& vicinity_of(Vec2 eye) const {
    const TilePos patch = patch_of(eye);
    const auto chunk = [](int at, int count) {
      return std::clamp(at / (patches_per_tile * chunk_tiles), 0, count - 1);
    };
    return chunks_[{chunk(patch.x, chunks_.width()), chunk(patch.y, chunks_.height())}].vicinity;
  }

 private:
  struct Cell {
    ObstacleId obstacle = ObstacleId::none;
    ObstacleId canopy = ObstacleId::none;
    BuildingId building = BuildingId::none;
    bool built = false;
    bool waterside = false;
    bool road = false;
  };
  /// What is true of a part of a tile. It is one byte, so that the patches round the players stay in the
  /// cache.
  struct Patch {
    bool covered : 1 = false;
    bool near_solid : 1 = false;
    bool touches_water : 1 = false;
    bool in_water : 1 = false;
  };
  struct Chunk {
    std::vector<ObstacleId> obstacles;
    Vicinity vicinity;
  };

  void build(const Site& site, const Rules& rules);
  static constexpr int patches_per_tile = 2;

  [[nodiscard]] TilePos patch_of(Vec2 point) const {
    return {static_cast<int>(point.x * patches_per_px_), static_cast<int>(point.y * patches_per_px_)};
  }
  [[nodiscard]] Patch patch_at(Vec2 point) const {
    const TilePos at = patch_of(point);
    return patches_.contains(at) ? patches_[at] : Patch{.near_solid = true};
  }
  [[nodiscard]] TileRect patches_of(const Box& area) const {
    return TileRect{patch_of(area.min), patch_of(area.max)}.clipped_to(patches_.bounds());
  }
  void mark_cover(const Box& area);
  void mark_solid(const Box& area);
  [[nodiscard]] Vec2 centre_of_patch(TilePos patch) const {
    return Vec2{static_cast<float>(patch.x) + 0.5F, static_cast<float>(patch.y) + 0.5F} / patches_per_px_;
  }
  // map_water.cpp
  void mark_water(const Rules& rules);
  void mark_banks(const Course& course);
  void mark_road(const Course& road, float reach);
  void flood(TilePos patch);
  void drain(TilePos patch) { patches_[patch].touches_water = patches_[patch].in_water = false; }
  ObstacleId insert(const Obstacle& obstacle);
  [[nodiscard]] TileRect chunks_in_sight_of(const Box& thing) const;

  Landscape landscape_;
  float tile_size_;
  float river_reach_;
  Vec2 sight_reach_;
  Grid<Cell> cells_;
  Grid<Chunk> chunks_;
  float patches_per_px_;
  float clearance_;  ///< How far a patch that is not `near_solid` is from anything solid, at least.
  Grid<Patch> patches_;
  std::vector<Box> wall_boxes_;
  std::vector<Building> buildings_;
  std::vector<Obstacle> obstacles_;
};

/// How much longer the zone's phases take on a map of this width than the rules say.
inline float zone_pace(float width, const Rules& rules) { return std::sqrt(width / rules.map.size); }

/// The furthest that any player can look under these rules, along each axis.
Vec2 sight_reach(const Rules& rules);

/// The furthest that a player's eye is let run ahead of their body.
float longest_lead(const Rules& rules);

}  // namespace parlor::royale
