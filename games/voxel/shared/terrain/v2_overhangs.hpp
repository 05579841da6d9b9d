#pragma once

#include <vector>

#include "voxel/shared/terrain/noise.hpp"
#include "voxel/shared/terrain/v2_biomes.hpp"

namespace parlor::voxel::v2 {

/// The cliffs of one column, and what is hollowed out of them.
class Overhangs {
 public:
  Overhangs(const SiteMap& sites, const Noise& hollows);

  void carve(ChunkDraft& draft) const;

 private:
  /// The rock at one x and z, near the face of a cliff.
  struct Strip {
    int x = 0;
    int z = 0;
    int depth = 0;  ///< Behind the face.
    int lowest = 0;
    int highest = 0;
  };

  const Noise& hollows_;
  std::vector<Strip> strips_;
};

}  // namespace parlor::voxel::v2
