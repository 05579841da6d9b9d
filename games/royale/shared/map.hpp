#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/grid.hpp"
#include "royale/shared/rules.hpp"

namespace parlor::royale {

enum class ObstacleId : std::uint16_t { none = 0xFFFF };

/// A tree, rock or crate. It stands on a corner of the grid, and has the four tiles round that to itself.
struct Obstacle {
  TilePos corner;
  ObstacleKindId kind{};
  Vec2 centre;
  bool square = false;
  float radius = 0;
  float canopy = 0;

  [[nodiscard]] TileRect footprint() const { return {corner - TilePos{1, 1}, corner}; }
};

struct Canopy {
  Circle cover;
  ObstacleId tree{};
};

/// All that anybody in one chunk could have in view.
struct Vicinity {
  std::vector<Box> walls;
  std::vector<Canopy> canopies;
  std::vector<ObstacleId> obstacles;
};

/// Where the walls and obstacles were when the match began. What has been destroyed since is `Terrain`'s.
class Map {
 public:
  static constexpr int chunk_tiles = 8;

  /// `sight_reach` is the furthest, along each axis, that anybody looks.
  Map(Grid<bool> walls, float tile_size, Vec2 sight_reach);

  /// Its footprint must be on the map and free, and its canopy must share no tile with another.
  ObstacleId add(TilePos corner, ObstacleKindId kind, const Rules& rules);

  [[nodiscard]] float tile_size() const { return tile_size_; }
  [[nodiscard]] float size() const { return static_cast<float>(walls_.width()) * tile_size_; }
  [[nodiscard]] TilePos tile_of(Vec2 point) const { return tile_at(point, tile_size_); }
  [[nodiscard]] TileRect tiles_of(const Box& area) const { return TileRect::touching(area, tile_size_); }
  [[nodiscard]] Vec2 corner_of(TilePos tile) const {
    return Vec2{static_cast<float>(tile.x), static_cast<float>(tile.y)} * tile_size_;
  }
  [[nodiscard]] Box box_of(const TileRect& tiles) const {
    return {corner_of(tiles.min), corner_of(tiles.max + TilePos{1, 1})};
  }
  [[nodiscard]] Vec2 centre_of(TilePos tile) const { return box_of({tile, tile}).centre(); }

  [[nodiscard]] const Grid<bool>& walls() const { return walls_; }
  /// Everything off the map is wall.
  [[nodiscard]] bool is_wall(TilePos tile) const { return !walls_.contains(tile) || walls_[tile]; }
  /// The walls as long boxes, which overlap where they join.
  [[nodiscard]] std::span<const Box> wall_boxes() const { return wall_boxes_; }
  /// How far the ray gets before a wall, up to `range`.
  [[nodiscard]] float range_to_wall(const Ray& ray, float range) const;
  [[nodiscard]] bool wall_between(Vec2 from, Vec2 to) const;

  [[nodiscard]] std::span<const Obstacle> obstacles() const { return obstacles_; }
  const Obstacle& operator[](ObstacleId id) const { return obstacles_[index(id)]; }
  [[nodiscard]] ObstacleId obstacle_on(TilePos tile) const {
    return cells_.contains(tile) ? cells_[tile].obstacle : ObstacleId::none;
  }
  [[nodiscard]] ObstacleId canopy_touching(TilePos tile) const {
    return cells_.contains(tile) ? cells_[tile].canopy : ObstacleId::none;
  }
  [[nodiscard]] TileRect tiles_under(TilePos corner, float canopy) const;

  [[nodiscard]] TileRect all_chunks() const { return chunks_.bounds(); }
  [[nodiscard]] TileRect chunks_of(const Box& area) const {
    return TileRect::touching(area, tile_size_ * chunk_tiles).clipped_to(all_chunks());
  }
  [[nodiscard]] std::span<const ObstacleId> obstacles_in(TilePos chunk) const {
    return chunks_[chunk].obstacles;
  }
  [[nodiscard]] const Vicinity& vicinity_of(Vec2 eye) const;

 private:
  struct Cell {
    ObstacleId obstacle = ObstacleId::none;
    ObstacleId canopy = ObstacleId::none;
  };
  struct Chunk {
    std::vector<ObstacleId> obstacles;
    Vicinity vicinity;
  };

  void join_walls();
  [[nodiscard]] TileRect chunks_in_sight_of(const Box& thing) const;

  Grid<bool> walls_;
  float tile_size_;
  Vec2 sight_reach_;
  Grid<Cell> cells_;
  Grid<Chunk> chunks_;
  std::vector<Box> wall_boxes_;
  std::vector<Obstacle> obstacles_;
};

/// The furthest that any player can look under these rules, along each axis.
Vec2 sight_reach(const Rules& rules);

}  // namespace parlor::royale
