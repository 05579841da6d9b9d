#pragma once

#include "voxel/client/horizon/horizon.hpp"

namespace parlor::voxel {

/// A square of the map. web/hud/map.tsx gives it the mean colour of the texture.
struct MapCell {
  static constexpr int even = 128;

  TextureId texture{};
  std::uint16_t shade = 0;  ///< Over `even`, it multiplies the colour. Slopes are lit from the north-west.
};

/// `side` x `side` cells, each `cell` blocks wide. All in blocks are multiples of `summary_cell`.
struct MapArea {
  int x = 0;
  int z = 0;
  int side = 0;
  int cell = summary_cell;
};

/// The land from above, with the builds that the horizon knows of. x runs fastest.
std::vector<MapCell> overhead_map(MapArea area, const Horizon& horizon, const Generator& generator,
                                  const Blocks& blocks);

}  // namespace parlor::voxel
