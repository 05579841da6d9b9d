#pragma once

#include <map>
#include <optional>

#include "voxel/client/chunk_cache.hpp"

namespace parlor::voxel {

/// Decides which column each worker meshes next: edits first, and then the nearest.
class MeshQueue {
 public:
  /// Unlit faces are meshed only within this many chunks.
  static constexpr int unlit_distance = 3;

  /// Returns the drawn columns that are now too far.
  std::vector<ColumnPos> look_from(ColumnPos centre, int view_distance);
  void redo(const std::set<ColumnPos>& columns);

  std::optional<MeshJob> next(const ChunkCache& chunk_cache, int worker, int workers);
  /// Whether the mesh is still wanted.
  bool finish(ColumnPos column);

  [[nodiscard]] ColumnPos centre() const { return centre_; }
  [[nodiscard]] int view_distance() const { return view_distance_; }
  /// How far out every column is drawn, in chunks.
  [[nodiscard]] float drawn_radius() const;
  [[nodiscard]] int drawn() const;
  [[nodiscard]] std::vector<ColumnPos> drawn_columns() const;
  [[nodiscard]] int waiting() const;

 private:
  struct Entry {
    bool stale = true;
    bool busy = false;
    bool drawn = false;
    bool has_unlit = false;
  };

  [[nodiscard]] bool needs_work(ColumnPos column, const Entry& entry) const {
    return entry.stale || (!entry.has_unlit && in_range(column, centre_, unlit_distance));
  }

  std::map<ColumnPos, Entry> entries_;
  ColumnPos centre_;
  int view_distance_ = 0;
};

}  // namespace parlor::voxel
