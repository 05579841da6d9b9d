// Far land for the software rasterizer, by marching through its height field, as "voxel space" terrain does.
// For each bearing one ray walks outward cell by cell, and fills a strip of a panorama from the bottom up
// with whatever rises above all that was nearer. A pixel then looks its direction up. So the cost depends on
// the picture's width, and not on its area or on the number of boxes.
//
// Bearings and elevations are measured as `a / (|a| + |b|)`, which needs no trigonometry. A strip is made
// only when a pixel needs it, and is kept while the eye stays still.

#pragma once

#include <vector>

#include "voxel/client/horizon/far_land.hpp"
#include "voxel/client/raster/lens.hpp"

namespace parlor::voxel {

struct FarHit {
  FarLook look;
  std::uint16_t eighths = 0;  ///< Its distance on the level, in eighths of a block. Zero for the sky.
  Side side{};
};

class Panorama {
 public:
  /// Four pixels of a row.
  struct Hits {
    std::array<FarHit, lane_count> hits;
    Lanes depths{};  ///< Zero for the sky.
  };

  /// Before each picture. `land` must outlive that, and is seen as far as `reach`.
  void aim(const FarLand& land, const Lens& lens, float reach);
  /// From the pixel at `x` and `y`.
  Hits look(float x, float y);

 private:
  /// Makes the strip for a bearing, and returns where it starts in `hits_`.
  int march(int bearing);

  const FarLand* land_ = nullptr;
  Lens lens_;
  std::array<double, 3> eye_{};  ///< That the strips were made from.
  std::uint32_t revision_ = 0;
  float reach_ = 0;
  int resolution_ = 0;  ///< Strips in a quarter turn, and hits in a strip from level to upright.
  std::vector<int> starts_;  ///< By bearing, or -1.
  std::vector<FarHit> hits_;
};

}  // namespace parlor::voxel
