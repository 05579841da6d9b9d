#include "voxel/client/mesh_queue.hpp"

#include <tuple>

namespace parlor::voxel {

namespace {

/// A worker has whole blocks of 4 x 4 columns, so that it can use the ground that it generated for one column
/// again for the next.
int worker_for(ColumnPos column, int workers) {
  return static_cast<int>(static_cast<unsigned>((column.x >> 2) + 3 * (column.z >> 2)) %
                          static_cast<unsigned>(workers));
}

}  // namespace

std::vector<ColumnPos> MeshQueue::look_from(ColumnPos centre, int view_distance) {
  std::vector<ColumnPos> dropped;
  if (centre == centre_ && view_distance == view_distance_) return dropped;
  centre_ = centre;
  view_distance_ = view_distance;
  // Hysteresis: a drawn column is kept one chunk further out, for a player who walks to and fro over a
  // border.
  std::erase_if(entries_, [&](const auto& one) {
    if (in_range(one.first, centre, view_distance + (one.second.drawn ? 1 : 0))) return false;
    if (one.second.drawn) dropped.push_back(one.first);
    return true;
  });
  for (int z = -view_distance; z <= view_distance; ++z) {
    for (int x = -view_distance; x <= view_distance; ++x) {
      if (in_range({x, z}, {}, view_distance)) entries_.try_emplace(centre + ColumnPos{x, z});
    }
  }
  return dropped;
}

void MeshQueue::redo(const std::set<ColumnPos>& columns) {
  for (const ColumnPos column : columns) {
    if (const auto found = entries_.find(column); found != entries_.end()) found->second.stale = true;
  }
}

std::optional<MeshJob> MeshQueue::next(const ChunkCache& chunk_cache, int worker, int workers) {
  const auto urgency = [this](const auto& one) {
    return std::tuple(!(one.second.drawn && one.second.stale), distance_squared(one.first, centre_));
  };
  auto best = entries_.end();
  for (auto one = entries_.begin(); one != entries_.end(); ++one) {
    if (one->second.busy || !needs_work(one->first, one->second) || worker_for(one->first, workers) != worker)
      continue;
    if ((best == entries_.end() || urgency(*one) < urgency(*best)) &&
        chunk_cache.knows_neighbours(one->first))
      best = one;
  }
  if (best == entries_.end()) return std::nullopt;
  MeshJob job = chunk_cache.job_for(best->first);
  job.with_unlit = in_range(best->first, centre_, unlit_distance);
  best->second = {.stale = false, .busy = true, .drawn = best->second.drawn, .has_unlit = job.with_unlit};
  return job;
}

bool MeshQueue::finish(ColumnPos column) {
  const auto found = entries_.find(column);
  if (found == entries_.end()) return false;
  found->second.busy = false;
  return found->second.drawn = true;
}

float MeshQueue::drawn_radius() const {
  auto radius = static_cast<float>(view_distance_);
  for (const auto& [column, entry] : entries_) {
    if (!entry.drawn)
      radius = std::min(radius, std::sqrt(static_cast<float>(distance_squared(column, centre_))));
  }
  return radius;
}

int MeshQueue::drawn() const {
  return static_cast<int>(std::ranges::count_if(entries_, [](const auto& one) { return one.second.drawn; }));
}

std::vector<ColumnPos> MeshQueue::drawn_columns() const {
  std::vector<ColumnPos> columns;
  for (const auto& [column, entry] : entries_) {
    if (entry.drawn) columns.push_back(column);
  }
  return columns;
}

int MeshQueue::waiting() const {
  const auto waits = [this](const auto& one) {
    return in_range(one.first, centre_, view_distance_) &&
           (one.second.busy || needs_work(one.first, one.second));
  };
  return static_cast<int>(std::ranges::count_if(entries_, waits));
}

}  // namespace parlor::voxel
