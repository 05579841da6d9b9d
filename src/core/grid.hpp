#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include "core/geometry.hpp"

namespace parlor {

struct TilePos {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(TilePos, TilePos) = default;
  friend constexpr TilePos operator+(TilePos a, TilePos b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr TilePos operator-(TilePos a, TilePos b) { return {a.x - b.x, a.y - b.y}; }
};

constexpr TilePos tile_at(Vec2 point, float tile_size) {
  return {floor_to_int(point.x / tile_size), floor_to_int(point.y / tile_size)};
}

/// A block of tiles, both corners included. A range-for visits them row by row.
struct TileRect {
  TilePos min;
  TilePos max;

  struct Cursor {
    TilePos tile;
    int first_x;
    int last_x;

    constexpr TilePos operator*() const { return tile; }
    constexpr void operator++() {
      tile = tile.x < last_x ? TilePos{tile.x + 1, tile.y} : TilePos{first_x, tile.y + 1};
    }
    constexpr bool operator!=(int end_y) const { return tile.y < end_y; }
  };

  static constexpr TileRect touching(const Box& box, float tile_size) {
    return {tile_at(box.min, tile_size), tile_at(box.max, tile_size)};
  }

  [[nodiscard]] constexpr int width() const { return max.x - min.x + 1; }
  [[nodiscard]] constexpr int height() const { return max.y - min.y + 1; }
  [[nodiscard]] constexpr bool contains(TilePos tile) const {
    return tile.x >= min.x && tile.x <= max.x && tile.y >= min.y && tile.y <= max.y;
  }
  [[nodiscard]] constexpr TileRect grown(int by) const {
    return {min - TilePos{by, by}, max + TilePos{by, by}};
  }
  [[nodiscard]] constexpr TileRect clipped_to(const TileRect& other) const {
    return {{std::max(min.x, other.min.x), std::max(min.y, other.min.y)},
            {std::min(max.x, other.max.x), std::min(max.y, other.max.y)}};
  }
  [[nodiscard]] constexpr Cursor begin() const { return {min, min.x, max.x}; }
  [[nodiscard]] constexpr int end() const { return width() > 0 ? max.y + 1 : min.y; }

  friend constexpr bool operator==(const TileRect&, const TileRect&) = default;
};

template <class Cell>
class Grid {
 public:
  Grid() = default;
  Grid(int width, int height, const Cell& fill = {})
      : width_(width), height_(height), cells_(static_cast<std::size_t>(width) * height, Slot{fill}) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] TileRect bounds() const { return {{0, 0}, {width_ - 1, height_ - 1}}; }
  [[nodiscard]] bool contains(TilePos tile) const { return bounds().contains(tile); }

  Cell& operator[](TilePos tile) { return cells_[offset(tile)].cell; }
  const Cell& operator[](TilePos tile) const { return cells_[offset(tile)].cell; }

  void fill(const TileRect& area, const Cell& value) {
    for (const TilePos tile : area.clipped_to(bounds())) (*this)[tile] = value;
  }

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  /// Keeps `Grid<bool>` clear of `std::vector<bool>`.
  struct Slot {
    Cell cell;
    friend bool operator==(const Slot&, const Slot&) = default;
  };

  [[nodiscard]] std::size_t offset(TilePos tile) const {
    return static_cast<std::size_t>(tile.y) * width_ + tile.x;
  }

  int width_ = 0;
  int height_ = 0;
  std::vector<Slot> cells_;
};

/// Calls `visit(tile, distance at which the ray enters it)` for each tile along the first `range` of the ray,
/// in order, until it returns false. Steps are never diagonal, so a ray cannot slip between two corners.
template <class Visit>
void walk_tiles(const Ray& ray, float range, float tile_size, Visit visit) {
  struct Axis {
    int step;
    float next_edge;
    float between_edges;
  };
  const auto along = [&](int start, float origin, float pace) -> Axis {
    if (pace == 0) return {0, std::numeric_limits<float>::infinity(), 0};
    const float edge = static_cast<float>(pace > 0 ? start + 1 : start) * tile_size;
    return {pace > 0 ? 1 : -1, (edge - origin) / pace, tile_size / std::abs(pace)};
  };

  TilePos tile = tile_at(ray.origin, tile_size);
  Axis x = along(tile.x, ray.origin.x, ray.direction.x);
  Axis y = along(tile.y, ray.origin.y, ray.direction.y);
  float entered = 0;
  while (entered <= range && visit(tile, entered)) {
    const bool sideways = x.next_edge < y.next_edge;
    Axis& axis = sideways ? x : y;
    (sideways ? tile.x : tile.y) += axis.step;
    entered = axis.next_edge;
    axis.next_edge += axis.between_edges;
  }
}

}  // namespace parlor
