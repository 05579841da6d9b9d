#pragma once

#include <map>
#include <set>

#include "voxel/sim/world.hpp"

namespace parlor::voxel {

/// What one connection has been told, and what it is still owed. However slowly it reads, it is owed at most
/// the chunks that it can see.
class ClientState {
 public:
  void look_from(ColumnPos centre, int view_distance);
  void note(std::span<const Change> changes);
  void note_done(Refusal refusal);

  /// Each of these gives the next message of its kind, if one is due.
  std::optional<Changes> changes(World& world);
  std::optional<ChunkUpdate> chunk_update(World& world);

  std::optional<Status> status;

 private:
  std::optional<ColumnPos> centre_;
  int range_ = 0;
  std::set<ColumnPos> charted_;
  std::vector<ColumnPos> uncharted_;  ///< The nearest is last.
  std::vector<ColumnPos> forgotten_;
  /// A chunk with too many changes to list is in `stale_` instead.
  std::map<ChunkPos, std::vector<Change>> changed_;
  std::set<ChunkPos> stale_;
  int edits_done_ = 0;
  Refusal refusal_ = Refusal::none;
};

}  // namespace parlor::voxel
