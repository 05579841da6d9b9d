#include "voxel/client/chunk_cache.hpp"

#include "voxel/client/meshing/light.hpp"

namespace parlor::voxel {

namespace {

void for_each_neighbour(ColumnPos column, auto visit) {
  for (int z = -1; z <= 1; ++z) {
    for (int x = -1; x <= 1; ++x) visit(column + ColumnPos{x, z});
  }
}

}  // namespace

void ChunkCache::receive(ChunkUpdate message) {
  for (const ColumnPos column : message.unloaded) {
    known_.erase(column);
    for (int level = 0; level < column_chunks; ++level) edited_.erase(chunk_at(column, level));
  }
  known_.insert(message.loaded.begin(), message.loaded.end());
  store(std::move(message.chunks));
}

void ChunkCache::store(std::vector<PlacedChunk> chunks) {
  for (auto& [at, chunk] : chunks) {
    edited_.insert_or_assign(at, std::move(chunk));
    note_change({at.corner(), at.corner() + offset_of(chunk_volume - 1)});
  }
}

void ChunkCache::receive(Changes message) {
  const auto answered =
      predicted_edits_.begin() + std::min<std::ptrdiff_t>(message.edits_done, std::ssize(predicted_edits_));
  // Only blocks that end up different are meshed again, so a correct prediction costs nothing.
  std::vector<Change> before = message.blocks;
  for (auto edit = predicted_edits_.begin(); edit != answered; ++edit)
    before.insert(before.end(), edit->begin(), edit->end());
  for (Change& one : before) one.block = at(one.at);

  for (const auto& [place, block] : message.blocks) {
    const ChunkPos within = chunk_of(place);
    if (!edited_.contains(within)) edited_.emplace(within, chunk(within));
    edited_.at(within).set(voxel_of(place), block);
  }
  store(std::move(message.chunks));
  predicted_edits_.erase(predicted_edits_.begin(), answered);
  for (const auto& [place, block] : before) {
    if (at(place) != block) note_change({place, place});
  }
}

void ChunkCache::predict(std::vector<Change> changes) {
  for (const Change& change : changes) note_change({change.at, change.at});
  predicted_edits_.push_back(std::move(changes));
}

void ChunkCache::note_change(const BlockBox& box) {
  box.grown(brightest).for_each_chunk([this](ChunkPos at) { changed_.insert(at.column()); });
}

void ChunkCache::keep_near(ColumnPos centre) {
  std::erase_if(generated_, [&](const auto& entry) { return !in_range(entry.first, centre, 2); });
}

bool ChunkCache::knows_neighbours(ColumnPos column) const {
  bool all = true;
  for_each_neighbour(column, [&](ColumnPos next) { all = all && knows(next); });
  return all;
}

const Chunk& ChunkCache::chunk(ChunkPos at) {
  if (const auto found = edited_.find(at); found != edited_.end()) return found->second;
  auto found = generated_.find(at.column());
  if (found == generated_.end())
    found = generated_.emplace(at.column(), generator_.column(at.column())).first;
  return found->second[at.level()];
}

BlockId ChunkCache::at(BlockPos block) {
  if (!in_world(block)) return BlockId::air;
  BlockId id = chunk(chunk_of(block)).at(voxel_of(block));
  for (const auto& edit : predicted_edits_) {
    for (const Change& change : edit) id = change.at == block ? change.block : id;
  }
  return id;
}

MeshJob ChunkCache::job_for(ColumnPos column) const {
  MeshJob job{column};
  for_each_neighbour(column, [&](ColumnPos next) {
    for (int level = 0; level < column_chunks; ++level) {
      if (const auto found = edited_.find(chunk_at(next, level)); found != edited_.end())
        job.chunks.push_back({found->first, found->second});
    }
  });
  const auto is_near = [&](const Change& change) {
    return in_range(chunk_of(change.at).column(), column, 1);
  };
  for (const auto& edit : predicted_edits_)
    std::ranges::copy_if(edit, std::back_inserter(job.changes), is_near);
  return job;
}

std::size_t ChunkCache::memory_bytes() const {
  std::size_t bytes = 0;
  for (const auto& entry : edited_) bytes += entry.second.memory_bytes();
  for (const auto& entry : generated_) {
    for (const Chunk& one : entry.second) bytes += one.memory_bytes();
  }
  return bytes;
}

}  // namespace parlor::voxel
