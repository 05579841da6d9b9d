#pragma once

#include <optional>

#include "voxel/shared/terrain/v2_biomes.hpp"

namespace parlor::voxel::v2 {

/// A ruin, or an arch of rock.
struct Landmark {
  enum class Kind : std::uint8_t { tower, wall, temple, hut, pyramid, stone_circle, arch };

  /// The land is cut into squares of this side. Each may have one landmark, well within it.
  static constexpr int square = 4 * chunk_side;
  /// None reaches higher than this over its origin.
  static constexpr int tallest = 44;

  Kind kind = Kind::tower;
  BlockPos origin;  ///< The middle of its floor.
  bool turned = false;  ///< Its length is along z, not x.
  Site site;
  std::uint32_t seed = 0;

  /// How far it reaches from its origin, along x and z.
  [[nodiscard]] BlockPos reach() const;
  [[nodiscard]] bool is_within(int margin, BlockPos of) const;
};

/// That of the square which the column is in. Every column of the square finds the same.
std::optional<Landmark> find_landmark(const Relief& relief, std::uint32_t seed, ColumnPos column);

/// Builds the part of it that is in the chunk.
void build(ChunkDraft& draft, const SiteMap& sites, const Landmark& landmark);

}  // namespace parlor::voxel::v2
