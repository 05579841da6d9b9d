#pragma once

#include "voxel/shared/chunk.hpp"
#include "voxel/shared/settings.hpp"
#include "voxel/shared/terrain/flora.hpp"

namespace parlor::voxel {

/// The unedited terrain: a pure function of the landscape and the place. Any number of threads
/// may use one at once.
class Generator {
 public:
  /// The block for each `Material`.
  using Legend = std::array<BlockId, material_names.size()>;

  Generator(const Landscape& landscape, const Legend& legend);
  Generator(const Landscape& landscape, const Blocks& blocks);

  [[nodiscard]] Column column(ColumnPos at) const;
  [[nodiscard]] const Geography& geography() const { return geography_; }
  /// Open ground near the origin, facing something worth seeing.
  [[nodiscard]] Stance spawn() const;

 private:
  [[nodiscard]] Column natural_column(ColumnPos at) const;
  [[nodiscard]] Chunk pack(const ChunkDraft& draft) const;
  [[nodiscard]] Angle best_view_from(BlockPos place) const;

  Landscape landscape_;
  Legend legend_;
  Geography geography_;
  Underground underground_;
};

}  // namespace parlor::voxel
