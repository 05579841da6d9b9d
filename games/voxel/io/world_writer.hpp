#pragma once

#include <limits>

#include "voxel/io/folder.hpp"
#include "voxel/io/world_reader.hpp"

namespace parlor::voxel {

/// Makes a new world file, a chunk at a time. Unless `finish` succeeds, it leaves no file.
class WorldWriter {
 public:
  static constexpr std::int64_t any_size = std::numeric_limits<std::int64_t>::max();

  /// Nothing may have that path. Any call throws as soon as the file is larger than `max_bytes`.
  WorldWriter(const std::filesystem::path& path, const WorldInfo& info, std::int64_t max_bytes = any_size);

  void add(ChunkPos at, const Chunk& chunk);
  /// A row that reads as a damaged chunk.
  void add_damaged(ChunkPos at);
  /// And its snapshots.
  void add_history_of(WorldReader& source);
  /// The file is then closed, on the disk, and has nothing beside it.
  void finish();
  [[nodiscard]] const BlockNumbers& numbers() const { return numbers_; }

 private:
  void check_size();

  TemporaryPath file_;  ///< Before the database, since Windows cannot delete an open file.
  std::optional<SQLite::Database> database_;
  BlockNumbers numbers_;
  std::int64_t max_bytes_;
  std::int64_t page_bytes_ = 0;
};

}  // namespace parlor::voxel
