#pragma once

#include <array>
#include <cstdint>

#include "core/lanes.hpp"
#include "voxel/shared/terrain/materials.hpp"
#include "voxel/shared/terrain/noise.hpp"

namespace parlor::voxel {

/// The y of the top block of every sea, lake and river.
constexpr int sea_level = 0;

enum class Biome : std::uint8_t {
  ocean,
  river,
  beach,
  plains,
  forest,
  jungle,
  savanna,
  desert,
  snow,
  mountains
};

struct Ground {
  std::int16_t height = 0;  ///< The y of its top block.
  Biome biome = Biome::plains;
  bool frozen = false;
  Material top = Material::grass;
  Material under = Material::dirt;
};

/// The ground of a column, and round it as far as a tree may stand and still reach in.
class HeightMap {
 public:
  static constexpr int margin = 8;
  static constexpr int side = chunk_side + 2 * margin;

  /// By x and z within the column, from `-margin`. The outermost ring has no materials.
  Ground& operator()(int x, int z) { return ground_[(z + margin) * side + x + margin]; }
  const Ground& operator()(int x, int z) const { return ground_[(z + margin) * side + x + margin]; }

 private:
  std::array<Ground, std::size_t{side} * side> ground_;
};

/// The height map: continents, hills, ranges, rivers and climate.
class Geography {
 public:
  explicit Geography(std::uint32_t seed);

  [[nodiscard]] HeightMap height_map(ColumnPos column) const;
  /// Without its materials. Both coordinates must be multiples of four.
  [[nodiscard]] Ground probe(int x, int z) const { return shape(sample(x, z), x, z); }
  /// With the materials that it has if its lowest neighbour is `slope` blocks lower.
  [[nodiscard]] Ground covered(Ground ground, int x, int z, int slope) const;

 private:
  /// Height before rivers, signed distance from a river, warmth and wetness. They change slowly, so they are
  /// sampled every fourth block and blended.
  [[nodiscard]] Lanes sample(int x, int z) const;
  [[nodiscard]] Ground shape(Lanes fields, int x, int z) const;

  std::uint32_t seed_;
  Octaves continents_;
  Octaves relief_;
  Octaves hills_;
  Octaves ridges_;
  Octaves rivers_;
  Octaves warmth_;
  Octaves wetness_;
};

}  // namespace parlor::voxel
