// The meshing workload, which runs natively and as WebAssembly.

#pragma once

#include <map>

#include "voxel/client/meshing/mesher.hpp"
#include "voxel/shared/terrain/generator.hpp"

namespace parlor::voxel {

/// The two layers of chunks that hold the surface of a stretch of hills, woods and shore, with their caves.
/// The peer knows only opaque cubes, so leaves and water are opaque here, and there are no plants.
class MeshWorkload {
 public:
  static constexpr int columns_a_side = 8;
  static constexpr std::array levels{3, 4};

  MeshWorkload() {
    Generator::Legend legend{};
    for (std::size_t i = 0; i < legend.size(); ++i) {
      blocks_.all.push_back({.form = i == 0 ? Form::empty : Form::opaque});
      legend[i] = i < index(Material::tuft) ? static_cast<BlockId>(i) : BlockId::air;
    }
    const Generator generator({.version = 1, .seed = 7}, legend);
    for (int z = -1; z <= columns_a_side; ++z) {
      for (int x = -1; x <= columns_a_side; ++x)
        ground_[{x, z}] = prepare(generator.column(origin + ColumnPos{x, z}), blocks_);
    }
    for (int z = 0; z < columns_a_side; ++z) {
      for (int x = 0; x < columns_a_side; ++x) {
        Neighbourhood& around = neighbourhoods_.emplace_back();
        BlockBox{{-1, 0, -1}, {1, 0, 1}}.for_each(
            [&](BlockPos step) { around(step.x, step.z) = ground_.at({x + step.x, z + step.z}); });
      }
    }
  }

  [[nodiscard]] static constexpr int voxels() {
    return columns_a_side * columns_a_side * static_cast<int>(levels.size()) * chunk_volume;
  }
  /// From the lowest corner of what is meshed.
  [[nodiscard]] BlockId at(BlockPos block) const {
    const ChunkPos chunk = chunk_of(block);
    return ground_.at(chunk.column())[levels[0] + chunk.y]->blocks().at(voxel_of(block));
  }

  /// From palette chunks to quads, whose number it returns.
  std::size_t run() {
    std::size_t count = 0;
    for (Neighbourhood& around : neighbourhoods_) {
      for (const int level : levels) {
        auto& chunk = around(0, 0)[level];
        chunk = std::make_shared<PreparedChunk>(chunk->blocks(), blocks_);
        quads_.clear();
        mesher_.mesh(around, level, nullptr, quads_);
        count += quads_.size();
      }
    }
    return count;
  }

 private:
  static constexpr ColumnPos origin{-14, 0};

  Blocks blocks_;
  std::map<ColumnPos, PreparedColumn> ground_;
  std::vector<Neighbourhood> neighbourhoods_;
  Mesher mesher_{blocks_};
  std::vector<Quad> quads_;
};

}  // namespace parlor::voxel
