#include "voxel/client/horizon/overhead_map.hpp"

#include <algorithm>
#include <utility>

namespace parlor::voxel {

namespace {

struct Top {
  BlockId block{};
  int height = 0;
  int depth = 0;  ///< Of water.
};

Top top_at(int x, int z, const Horizon& horizon, const Generator& generator) {
  if (const BuiltCell* built = horizon.built_at(x, z)) {
    const BlockRun& run = built->floating.empty() ? built->ground : built->floating;
    return {run.roof, run.top - 1};
  }
  const Surface surface = generator.surface_at(x, z);
  if (surface.water != BlockId::air) return {surface.water, sea_level, sea_level - surface.height};
  const bool is_tree = static_cast<int>(hash_place(0, x, 0, z) & 255U) < surface.tree_cover;
  return {is_tree ? surface.leaves : surface.top, surface.height};
}

}  // namespace

std::vector<MapCell> overhead_map(MapArea area, const Horizon& horizon, const Generator& generator,
                                  const Blocks& blocks) {
  constexpr int most_shade = 44;
  std::vector<MapCell> cells;
  std::vector<int> last_row(area.side + 1);
  for (int row = -1; row < area.side; ++row) {
    for (int column = -1; column < area.side; ++column) {
      const Top top = top_at(area.x + column * area.cell, area.z + row * area.cell, horizon, generator);
      const int north = std::exchange(last_row[column + 1], top.height);
      if (row < 0 || column < 0) continue;
      MapCell& cell = cells.emplace_back();
      if (!blocks.has(top.block) || blocks[top.block].boxes.empty()) continue;
      const int rise = 2 * top.height - north - last_row[column];
      const int light = std::clamp(24 * rise / area.cell - 2 * top.depth, -most_shade, most_shade);
      cell = {blocks[top.block].boxes[0].textures[index(Side::up)],
              static_cast<std::uint16_t>(MapCell::even + light)};
    }
  }
  return cells;
}

}  // namespace parlor::voxel
