#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "royale/shared/landscape.hpp"

namespace parlor::royale {

/// A tree, rock, crate or bush stands on a corner of the grid, and has the four tiles round that to itself.
/// A door is an obstacle too, which is gone while it is open. Its `corner` is its tile.
struct Obstacle {
  TilePos corner;
  ObstacleKindId kind{};
  Vec2 centre;
  bool square = false;
  bool door = false;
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

/// Where everything was when the match began. What has been destroyed since is `Terrain`'s.
class Map {
 public:
  static constexpr int chunk_tiles = 8;

  /// It begins with no obstacles but the doors.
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
  /// How far the ray gets before a wall, be it a building's, up to `range`.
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
  /// The walls of a building that has one on the tile; else none.
  [[nodiscard]] std::span<const Box> building_walls_on(TilePos tile) const {
    if (!cells_.contains(tile) || !cells_[tile].built) return {};
    return (*this)[cells_[tile].building].walls;
  }

  [[nodiscard]] bool is_on_bridge(Vec2 point) const;
  /// In a river, and not on a bridge.
  [[nodiscard]] bool is_water(Vec2 point) const {
    const Patch patch = patch_at(point);
    return patch.touches_river && (patch.in_river || landscape_.river_within(point, river_reach_)) &&
           !is_on_bridge(point);
  }
  /// Whether any of the tile may be under a river.
  [[nodiscard]] bool is_riverside(TilePos tile) const {
    return cells_.contains(tile) && cells_[tile].riverside;
  }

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
    bool riverside = false;
  };
  /// What is true of a part of a tile. It is one byte, so that the patches round the players stay in the
  /// cache.
  struct Patch {
    bool covered : 1 = false;
    bool near_solid : 1 = false;
    bool touches_river : 1 = false;
    bool in_river : 1 = false;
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
  void mark_banks(const Course& course);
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

/// The furthest that any player can look under these rules, along each axis.
Vec2 sight_reach(const Rules& rules);

/// The furthest that a player's eye is let run ahead of their body.
float longest_lead(const Rules& rules);

}  // namespace parlor::royale
