// Far land is a height field of boxes, in square tiles of 32 x 32 cells. A cell is 4 blocks wide at level 0,
// and twice as wide at each level above. Boxes show tops and sides in the same proportion as the blocks that
// they stand for, so the same light gives the same colour.

#pragma once

#include <vector>

#include "voxel/shared/far_builds.hpp"

namespace parlor::voxel {

constexpr int tile_cells = 32;
/// Its cells are as wide as a column, so that every cell is in one column.
constexpr int coarsest_level = 3;

struct TilePos {
  int level = 0;
  int x = 0;  ///< In tiles of its level.
  int z = 0;

  /// These are in blocks.
  [[nodiscard]] constexpr int cell() const { return summary_cell << level; }
  [[nodiscard]] constexpr int side() const { return tile_cells * cell(); }
  [[nodiscard]] constexpr BlockPos corner() const { return {x * side(), 0, z * side()}; }

  [[nodiscard]] constexpr TilePos child(int which) const {
    return {level - 1, 2 * x + which % 2, 2 * z + which / 2};
  }
  static constexpr TilePos holding(ColumnPos column, int level) {
    return {level, column.x >> (level + 2), column.z >> (level + 2)};
  }
  friend constexpr auto operator<=>(TilePos, TilePos) = default;
};

/// The colour of a face: a mix of the mean colours of two textures. From the lowest bit, as
/// web/scene/horizon.glsl.ts reads it:
///   base 9, over 9, share of over 4, sky light 4, occlusion 4, glows 1, water 1
/// With `water`, the base is the bed, the sky light is what reaches that, and the water's texture lies over.
struct FarLook {
  static constexpr int full = 15;
  static constexpr std::uint32_t glows = 1U << 30U;
  static constexpr std::uint32_t water = 1U << 31U;

  std::uint32_t bits = 0;

  static constexpr FarLook of(TextureId base, TextureId over, int share, int sky, int occlusion) {
    const auto nibble = [](int value) { return static_cast<std::size_t>(std::clamp(value, 0, full)); };
    return {static_cast<std::uint32_t>(index(base) | index(over) << 9U | nibble(share) << 18U |
                                       nibble(sky) << 22U | nibble(occlusion) << 26U)};
  }

  [[nodiscard]] constexpr std::size_t base() const { return bits & 511U; }
  [[nodiscard]] constexpr std::size_t over() const { return bits >> 9U & 511U; }
  [[nodiscard]] constexpr unsigned share() const { return bits >> 18U & 15U; }
  [[nodiscard]] constexpr unsigned sky() const { return bits >> 22U & 15U; }
  [[nodiscard]] constexpr unsigned occlusion() const { return bits >> 26U & 15U; }
  [[nodiscard]] constexpr bool has(std::uint32_t flag) const { return (bits & flag) != 0; }
  /// Of water, only its bed.
  [[nodiscard]] constexpr FarLook drained() const { return {bits & ~water}; }
  [[nodiscard]] constexpr FarLook unlit() const { return {bits & ~(water | glows | 15U << 22U)}; }
  friend constexpr bool operator==(FarLook, FarLook) = default;
};

struct FarBox {
  /// Ground goes down to the bottom of the world, and this is where daylight on its sides ends.
  std::int16_t bottom = world_bottom;
  std::int16_t top = world_bottom;  ///< The y of its upper face.
  FarLook roof;
  FarLook wall;

  [[nodiscard]] bool empty() const { return top == world_bottom; }
  friend bool operator==(const FarBox&, const FarBox&) = default;
};

struct FarTile {
  TilePos at;
  /// Each has a box for every cell, with x running fastest, or is empty if all of them would be.
  std::vector<FarBox> ground;
  std::vector<FarBox> floating;
  int top = world_bottom;  ///< Of its highest box.

  [[nodiscard]] std::size_t memory_bytes() const {
    return sizeof(FarTile) + (ground.capacity() + floating.capacity()) * sizeof(FarBox);
  }
};

}  // namespace parlor::voxel
