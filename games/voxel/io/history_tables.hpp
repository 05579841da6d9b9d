// A world's `history` and `snapshot_chunks` tables. Whatever goes wrong throws.
//
// Snapshots are copied on write. Before a chunk is first replaced after the newest snapshot, its row is
// copied to that snapshot. So a chunk was, at any snapshot, as the first copy from then on has it, or else is
// unchanged.

#pragma once

#include "voxel/io/world_format.hpp"

namespace parlor::voxel {

class HistoryTables final : public WorldHistory {
 public:
  using Clock = std::function<std::int64_t()>;

  /// Both must outlive it.
  HistoryTables(SQLite::Database& database, const BlockNumbers& numbers, Clock clock = {})
      : database_(database), numbers_(numbers), clock_(std::move(clock)) {}

  [[nodiscard]] std::int64_t now() const override;
  std::int64_t last_edit_id() override;
  std::vector<ChunkPos> chunks_edited(const HistoryFilter& filter) override;
  void read_edits(ChunkPos at, const HistoryFilter& filter,
                  const std::function<bool(const LoggedEdit&)>& visit) override;
  std::optional<Chunk> stored_chunk(ChunkPos at) override;
  std::vector<ChunkPos> chunks_saved_since(RecordId snapshot) override;
  std::optional<Chunk> chunk_in(RecordId snapshot, ChunkPos at,
                                const std::function<Chunk()>& generate) override;

  // These are for a transaction. Call `forget_size` if that is rolled back.

  /// An edit that it has already is skipped.
  void add(const HistoryBatch& batch);
  /// Before the chunk's row is replaced.
  void preserve(RecordId newest_snapshot, ChunkPos at);
  /// `previous` is the snapshot before it, if there is one.
  void remove_snapshot(RecordId snapshot, RecordId previous);
  void forget_size() { size_.reset(); }

  /// Checks each row of another file's, which is untrusted, and leaves out those that are damaged.
  /// `after_row` is given how many bytes each unpacked to.
  void copy_from(HistoryTables& source, const Community& community,
                 const std::function<void(std::size_t)>& after_row);

 private:
  std::int64_t insert(const LoggedEdit& edit, std::int64_t time);
  void prune(std::int64_t max_bytes);

  SQLite::Database& database_;
  const BlockNumbers& numbers_;
  Clock clock_;
  std::optional<std::int64_t> size_;  ///< What the history counts as, against its budget.
};

/// Reads every row of both tables and their indexes, so that damage to them throws.
void walk_history_tables(SQLite::Database& database);

}  // namespace parlor::voxel
