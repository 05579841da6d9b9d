#pragma once

#include <set>

#include "voxel/io/history_tables.hpp"
#include "voxel/io/salvage.hpp"

namespace parlor::voxel {

/// Reads an untrusted world a chunk at a time, without changing it. It sees a consistent snapshot, even while
/// a match writes the file, and recovers what it can from a damaged one. It throws if the file is not a
/// world, or has lost its description.
class WorldReader {
 public:
  explicit WorldReader(const std::filesystem::path& path, Budget budget = Budget::of_owner());
  /// It reads a copy.
  static WorldReader from_bytes(Bytes content, Budget budget = Budget::of_owner());

  [[nodiscard]] const WorldInfo& info() const { return info_; }
  /// Of the stored chunks, damaged or not, in order of x, z and y.
  [[nodiscard]] const std::vector<ChunkPos>& positions() const { return positions_; }
  /// Nothing if it is damaged.
  std::optional<Chunk> read(ChunkPos at);
  /// Calls `visit(at, chunk)` for each undamaged chunk.
  void read_all(const auto& visit) {
    for (const ChunkPos at : positions_) {
      if (const auto chunk = read(at)) visit(at, *chunk);
    }
  }
  /// Nothing is copied from a file that has lost any of its history or its snapshots.
  void copy_history_to(HistoryTables& target, const std::function<void()>& after_row);

  [[nodiscard]] bool knows_all_blocks() const { return numbers_.is_complete(); }
  /// The damage found so far, naming at most `max_named` chunks. Empty for an undamaged file.
  [[nodiscard]] Errors remarks(std::size_t max_named) const;

 private:
  WorldReader(std::unique_ptr<SQLite::Database> database, Budget budget);
  bool read_tables();

  std::unique_ptr<SQLite::Database> database_;
  std::unique_ptr<Salvage> salvage_;  ///< Null if SQLite finds the file sound.
  Budget budget_;
  WorldInfo info_;
  BlockNumbers numbers_;
  std::vector<ChunkPos> positions_;
  bool has_every_position_ = false;
  bool has_history_ = false;
  bool has_lost_history_ = false;
  std::set<ChunkPos> damaged_;
};

/// Null also if the world cannot be read, which opening it then reports.
SharedBlocks added_blocks_of(const std::filesystem::path& path);

}  // namespace parlor::voxel
