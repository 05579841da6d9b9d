#pragma once

#include <map>
#include <set>

#include "voxel/sim/summary_feed.hpp"
#include "voxel/sim/world.hpp"

namespace parlor::voxel {

/// Replication state for one client: which columns it has been sent, and which changes it still needs.
///
/// The client generates terrain itself, so only edited chunks are sent, nearest column first. After that a
/// chunk's changes are sent as a list of blocks, or as the whole chunk again once the list grows too long.
/// So however slowly a client reads, its backlog is at most the chunks in its view.
class ClientState {
 public:
  void set_view(ColumnPos centre, int view_distance);
  void add_changes(std::span<const Change> changes);
  void acknowledge_edit(Refusal refusal);

  /// Each of these returns the next message of its kind, if one is due.
  std::optional<Changes> changes(World& world);
  std::optional<ChunkUpdate> chunk_update(World& world);

  SummaryFeed summaries;
  std::optional<Status> status;
  int copies = 0;  ///< The player's `Editor::copies` when their clipboard was last sent.

 private:
  std::optional<ColumnPos> centre_;
  int range_ = 0;
  std::set<ColumnPos> sent_columns_;
  std::vector<ColumnPos> unsent_columns_;  ///< The nearest is last.
  std::vector<ColumnPos> dropped_columns_;
  /// A chunk with too many changes to list is in `stale_` instead.
  std::map<ChunkPos, std::vector<Change>> changed_;
  std::set<ChunkPos> stale_;
  int edits_done_ = 0;
  Refusal refusal_ = Refusal::none;
};

}  // namespace parlor::voxel
