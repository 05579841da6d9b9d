#pragma once

#include <functional>

#include "voxel/shared/settings.hpp"
#include "voxel/shared/terrain/v2_flora.hpp"
#include "voxel/shared/terrain/v2_landmarks.hpp"

namespace parlor::voxel::v2 {

/// The natural land of version 2.
class Terrain {
 public:
  explicit Terrain(std::uint32_t seed);

  /// Gives `take` each chunk of the column from the bottom up, until the rest is air.
  void make(ColumnPos at, const std::function<void(const ChunkDraft&)>& take) const;
  [[nodiscard]] const Relief& relief() const { return relief_; }
  /// Open ground, facing something worth seeing.
  [[nodiscard]] Stance spawn() const;

 private:
  [[nodiscard]] bool is_clear(BlockPos ground, Angle yaw) const;

  std::uint32_t seed_;
  Relief relief_;
  Underground underground_;
  Noise hollows_;
};

}  // namespace parlor::voxel::v2
