#pragma once

#include "voxel/shared/chunk.hpp"
#include "voxel/shared/settings.hpp"
#include "voxel/shared/terrain/flora.hpp"
#include "voxel/shared/terrain/v2_terrain.hpp"

namespace parlor::voxel {

/// What is seen of a place from far away, without making its chunk.
struct Surface {
  std::int16_t height = 0;  ///< The y of the top block of ground.
  BlockId top{};  ///< Air, if the land is empty.
  BlockId side{};  ///< What a slope or cliff shows.
  BlockId water{};  ///< Air, or the water or ice that covers it up to `sea_level`.
  BlockId leaves{};
  std::uint8_t tree_cover = 0;  ///< From 0 to 255, the share of ground under crowns.
  std::uint8_t tree_height = 0;
};

/// The unedited terrain: a pure function of the landscape and the place. Any number of threads
/// may use one at once.
class Generator {
 public:
  /// The block for each `Material`.
  using Legend = std::array<BlockId, material_names.size()>;

  Generator(const Landscape& landscape, const Legend& legend);
  Generator(const Landscape& landscape, const Blocks& blocks);

  [[nodiscard]] Column column(ColumnPos at) const;
  /// Both coordinates must be multiples of four. Caves are left out.
  [[nodiscard]] Surface surface_at(int x, int z) const;
  /// That of version 1, whatever the landscape's.
  [[nodiscard]] const Geography& geography() const { return geography_; }
  /// Open ground not far from the origin, facing something worth seeing.
  [[nodiscard]] Stance spawn() const;

 private:
  [[nodiscard]] Column natural_column(ColumnPos at) const;
  [[nodiscard]] Chunk pack(const ChunkDraft& draft) const;
  [[nodiscard]] Angle best_view_from(BlockPos place) const;

  Landscape landscape_;
  Legend legend_;
  Geography geography_;
  Underground underground_;
  std::optional<v2::Terrain> second_;  ///< For natural land of version 2.
};

}  // namespace parlor::voxel
