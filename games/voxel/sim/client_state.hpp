#pragma once

#include <deque>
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
  /// For a chunk that has been replaced whole.
  void resend(ChunkPos at);
  void acknowledge_edit(Refusal refusal);
  /// For a request that is not an edit.
  void refuse(Refusal refusal);
  [[nodiscard]] const std::optional<ColumnPos>& centre() const { return centre_; }

  /// Each of these returns the next message of its kind, if one is due.
  std::optional<Changes> changes(World& world);
  std::optional<ChunkUpdate> chunk_update(World& world);
  /// As much of it as the client does not have.
  std::optional<Update> status_update(Status status);

  SummaryFeed summaries;
  std::deque<Update> answers;  ///< To its own requests, in order.
  std::int64_t status_at = -1;  ///< The step in which its status was last looked at.
  std::int64_t battle_at = -1;
  Buffer battle;  ///< As last sent.
  int directory_revision = 0;
  std::optional<std::pair<ColumnPos, int>> signs_sent;  ///< Round which column, and at which revision.
  int copies = 0;  ///< The player's `Editor::copies` when their clipboard was last sent.

 private:
  std::optional<Status> status_;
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
