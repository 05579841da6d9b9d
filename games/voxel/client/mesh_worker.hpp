#pragma once

#include <list>

#include "voxel/client/meshing/mesher.hpp"
#include "voxel/client/meshing/vertices.hpp"
#include "voxel/shared/messages.hpp"
#include "voxel/shared/terrain/generator.hpp"

namespace parlor::voxel {

/// What each of a page's workers runs. A job has all that it needs, so a worker keeps only an LRU cache of
/// generated columns.
class MeshWorker {
 public:
  MeshWorker(Blocks blocks, const Landscape& landscape)
      : blocks_(std::move(blocks)), generator_(landscape, blocks_) {}

  /// Good until the next call.
  const ColumnMesh& mesh(MeshJob job);

 private:
  const PreparedColumn& ground(ColumnPos column);

  Blocks blocks_;
  Generator generator_;
  std::list<std::pair<ColumnPos, PreparedColumn>> recent_;  ///< The latest is first.
  ColumnLight light_;
  ChunkLight chunk_light_{};
  Mesher mesher_{blocks_};
  std::vector<Quad> quads_;
  ColumnMesh mesh_;
};

}  // namespace parlor::voxel
