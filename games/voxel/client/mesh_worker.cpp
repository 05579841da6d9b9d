#include "voxel/client/mesh_worker.hpp"

namespace parlor::voxel {

namespace {

/// A block of 4 x 4 columns, and those round it.
constexpr std::size_t columns_kept = 36;

}  // namespace

const PreparedColumn& MeshWorker::ground(ColumnPos column) {
  const auto found = std::ranges::find_if(recent_, [&](const auto& entry) { return entry.first == column; });
  if (found != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, found);
  } else {
    if (recent_.size() == columns_kept) recent_.pop_back();
    recent_.emplace_front(column, prepare(generator_.column(column), blocks_));
  }
  return recent_.front().second;
}

const ColumnMesh& MeshWorker::mesh(MeshJob job) {
  Neighbourhood around;
  for (int z = -1; z <= 1; ++z) {
    for (int x = -1; x <= 1; ++x) around(x, z) = ground(job.column + ColumnPos{x, z});
  }
  const auto slot = [&](ChunkPos at) -> auto& {
    return around(at.x - job.column.x, at.z - job.column.z)[at.level()];
  };
  for (const auto& [at, block] : job.changes) {
    auto edited = std::ranges::find(job.chunks, chunk_of(at), &PlacedChunk::at);
    if (edited == job.chunks.end())
      edited = job.chunks.insert(edited, {chunk_of(at), slot(chunk_of(at))->blocks()});
    edited->chunk.set(voxel_of(at), block);
  }
  for (auto& [at, chunk] : job.chunks) slot(at) = std::make_shared<PreparedChunk>(std::move(chunk), blocks_);

  light_.compute(around);
  for (auto& vertices : mesh_) vertices.clear();
  for (int level = 0; level < column_chunks; ++level) {
    const bool lit = light_.reaches(level);
    if (around(0, 0)[level]->is_all(Form::empty) || (!lit && !job.with_unlit)) continue;
    if (lit) light_.read(level, chunk_light_);
    quads_.clear();
    mesher_.mesh(around, level, lit ? &chunk_light_ : nullptr, quads_);
    for (const Quad& quad : quads_) add_vertices(quad, level, blocks_, mesh_);
  }
  if (!job.with_unlit) mesh_[index(Pass::unlit)].clear();
  return mesh_;
}

}  // namespace parlor::voxel
