#pragma once

#include "voxel/shared/terrain/materials.hpp"
#include "voxel/shared/terrain/v2_relief.hpp"

namespace parlor::voxel::v2 {

enum class Biome : std::uint8_t {
  ocean,
  river,
  beach,
  plains,
  meadow,
  forest,
  birch_wood,
  dark_forest,
  grove,
  swamp,
  taiga,
  snowy_taiga,
  tundra,
  jungle,
  savanna,
  desert,
  badlands,
  alpine,
  peaks
};
constexpr std::size_t biome_count = index(Biome::peaks) + 1;

/// Stands for the coloured bands of the badlands, which `stratum_at` gives.
constexpr Material strata = Material::orange_rock;
Material stratum_at(int y);

/// The ground at one x and z.
struct Site {
  std::int16_t height = 0;  ///< The y of its top block.
  Biome biome = Biome::plains;
  Material top = Material::grass;
  Material soil = Material::dirt;  ///< The two blocks under the top.
  Material rock = Material::stone;  ///< What is under those, down to a little below the sea.
  bool frozen = false;
  /// From 0 in a clearing to 255 in the thick of a wood.
  std::uint8_t growth = 0;
};

/// The sites of a column, and round it as far as a tree or a cliff may stand and still matter to it.
class SiteMap {
 public:
  static constexpr int margin = 8;
  static constexpr int side = chunk_side + 2 * margin;

  SiteMap(const Relief& relief, ColumnPos column);
  explicit SiteMap(const Site& everywhere) { sites_.fill(everywhere); }

  /// By x and z within the column, from `-margin`.
  const Site& operator()(int x, int z) const { return sites_[(z + margin) * side + x + margin]; }

 private:
  std::array<Site, std::size_t{side} * side> sites_;
};

/// The same as a `SiteMap` has there. Both coordinates must be multiples of four.
Site site_at(const Relief& relief, int x, int z);

}  // namespace parlor::voxel::v2
