// Places in a world. y points up, east is +x and south is +z.

#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

#include "core/hash.hpp"
#include "core/id.hpp"

namespace parlor::voxel {

constexpr int chunk_side = 32;
constexpr int chunk_volume = chunk_side * chunk_side * chunk_side;
constexpr int lowest_chunk = -4;
constexpr int column_chunks = 16;
constexpr int world_bottom = lowest_chunk * chunk_side;
constexpr int world_height = column_chunks * chunk_side;
/// The first y that is above the world.
constexpr int world_top = world_bottom + world_height;
/// How far x and z go from the origin. Twice this still fits in an int.
constexpr int world_reach = 1'000'000'000;

struct BlockPos {
  int x = 0;
  int y = 0;
  int z = 0;

  constexpr int& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr int operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  friend constexpr auto operator<=>(BlockPos, BlockPos) = default;
  friend constexpr BlockPos operator+(BlockPos a, BlockPos b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr BlockPos operator-(BlockPos a, BlockPos b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
};

/// A stack of chunks, from the bottom of the world to its top.
struct ColumnPos {
  int x = 0;
  int z = 0;

  friend constexpr auto operator<=>(ColumnPos, ColumnPos) = default;
  friend constexpr ColumnPos operator+(ColumnPos a, ColumnPos b) { return {a.x + b.x, a.z + b.z}; }
};

struct ChunkPos {
  int x = 0;
  int y = 0;
  int z = 0;

  [[nodiscard]] constexpr ColumnPos column() const { return {x, z}; }
  /// Its place in its column, from 0 at the bottom.
  [[nodiscard]] constexpr int level() const { return y - lowest_chunk; }
  [[nodiscard]] constexpr BlockPos corner() const { return {x * chunk_side, y * chunk_side, z * chunk_side}; }
  friend constexpr auto operator<=>(ChunkPos, ChunkPos) = default;
};

constexpr ChunkPos chunk_of(BlockPos block) { return {block.x >> 5, block.y >> 5, block.z >> 5}; }
constexpr ChunkPos chunk_at(ColumnPos column, int level) {
  return {column.x, level + lowest_chunk, column.z};
}
/// Where a block is in its chunk: x runs fastest, then z, then y.
constexpr int voxel_of(BlockPos block) { return (block.y & 31) << 10 | (block.z & 31) << 5 | (block.x & 31); }
constexpr BlockPos offset_of(int voxel) { return {voxel & 31, voxel >> 10, voxel >> 5 & 31}; }

constexpr bool in_world(BlockPos block) {
  const auto is_near = [](int along) { return along >= -world_reach && along < world_reach; };
  return block.y >= world_bottom && block.y < world_top && is_near(block.x) && is_near(block.z);
}

constexpr bool in_world(ChunkPos chunk) {
  constexpr int reach = world_reach / chunk_side;
  return chunk.y >= lowest_chunk && chunk.y < lowest_chunk + column_chunks && chunk.x >= -reach &&
         chunk.x < reach && chunk.z >= -reach && chunk.z < reach;
}

constexpr std::int64_t distance_squared(ColumnPos a, ColumnPos b) {
  const std::int64_t x = a.x - b.x;
  const std::int64_t z = a.z - b.z;
  return x * x + z * z;
}

/// Whether a column is within so many chunks of another. The extra half makes the disc round, not pointed.
constexpr bool in_range(ColumnPos a, ColumnPos b, int chunks) {
  return distance_squared(a, b) <= chunks * (chunks + 1);
}

struct PosHash {
  std::size_t operator()(ChunkPos chunk) const {
    StateHash hash;
    hash.add(chunk.x, chunk.y, chunk.z);
    return static_cast<std::size_t>(hash.value());
  }
  std::size_t operator()(ColumnPos column) const { return (*this)(chunk_at(column, 0)); }
};

/// A side of a block. Its axis is half of its number.
enum class Side : std::uint8_t { east, west, up, down, south, north };
constexpr std::array all_sides{Side::east, Side::west, Side::up, Side::down, Side::south, Side::north};

constexpr int axis_of(Side side) { return static_cast<int>(side) / 2; }
constexpr bool is_positive(Side side) { return index(side) % 2 == 0; }
constexpr BlockPos step_to(Side side) {
  BlockPos step;
  step[axis_of(side)] = is_positive(side) ? 1 : -1;
  return step;
}

/// Both corners are in it.
struct BlockBox {
  BlockPos min;
  BlockPos max;

  static constexpr BlockBox between(BlockPos a, BlockPos b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
            {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
  }
  [[nodiscard]] constexpr BlockPos size() const { return max - min + BlockPos{1, 1, 1}; }
  [[nodiscard]] constexpr BlockBox grown(int by) const {
    return {min - BlockPos{by, by, by}, max + BlockPos{by, by, by}};
  }
  [[nodiscard]] constexpr bool contains(BlockPos block) const { return overlaps({block, block}); }
  [[nodiscard]] constexpr bool overlaps(const BlockBox& other) const {
    return other.max.x >= min.x && other.min.x <= max.x && other.max.y >= min.y && other.min.y <= max.y &&
           other.max.z >= min.z && other.min.z <= max.z;
  }
  [[nodiscard]] constexpr int volume() const { return size().x * size().y * size().z; }
  /// How many blocks `for_each` visits before this one.
  [[nodiscard]] constexpr int index_of(BlockPos block) const {
    return ((block.y - min.y) * size().z + block.z - min.z) * size().x + block.x - min.x;
  }

  /// In the order of a chunk's voxels.
  constexpr void for_each(auto visit) const {
    for (int y = min.y; y <= max.y; ++y) {
      for (int z = min.z; z <= max.z; ++z) {
        for (int x = min.x; x <= max.x; ++x) visit(BlockPos{x, y, z});
      }
    }
  }
  /// Each chunk of the world that it touches.
  constexpr void for_each_chunk(auto visit) const {
    BlockBox{{min.x >> 5, min.y >> 5, min.z >> 5}, {max.x >> 5, max.y >> 5, max.z >> 5}}.for_each(
        [&](BlockPos at) {
          if (const ChunkPos chunk{at.x, at.y, at.z}; in_world(chunk)) visit(chunk);
        });
  }
  friend constexpr bool operator==(const BlockBox&, const BlockBox&) = default;
};

/// A float would lose a sixteenth of a block by a million out.
struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  static constexpr Point of(BlockPos block) {
    return {static_cast<double>(block.x), static_cast<double>(block.y), static_cast<double>(block.z)};
  }
  [[nodiscard]] BlockPos block() const {
    return {static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y)),
            static_cast<int>(std::floor(z))};
  }
  constexpr double& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Point operator*(Point a, double k) { return {a.x * k, a.y * k, a.z * k}; }
};

inline double length(Point v) { return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z); }

/// The middle of a block's floor.
constexpr Point floor_of(BlockPos block) { return Point::of(block) + Point{0.5, 0, 0.5}; }

/// The nearest place at which a player may be. They may fly a little over the top.
constexpr Point clamped_to_world(Point point) {
  constexpr double reach = world_reach - 1;
  return {std::clamp(point.x, -reach, reach), std::clamp<double>(point.y, world_bottom, world_top + 64),
          std::clamp(point.z, -reach, reach)};
}

/// The block of the world that is nearest to a point.
inline BlockPos nearest_block(Point point) {
  BlockPos block = clamped_to_world(point).block();
  block.y = std::min(block.y, world_top - 1);
  return block;
}

}  // namespace parlor::voxel
