#pragma once

#include "voxel/io/budget.hpp"
#include "voxel/io/sqlite_pages.hpp"
#include "voxel/io/world_format.hpp"

namespace parlor::voxel {

/// What is left of a world whose file SQLite cannot read whole. The file is untrusted.
class Salvage {
 public:
  /// It throws if the file is not a world, or is beyond a world's limits.
  explicit Salvage(SQLite::Database& database);

  [[nodiscard]] const std::string& description() const { return description_; }
  [[nodiscard]] const std::vector<std::string>& added_rows() const { return added_rows_; }
  [[nodiscard]] const std::vector<RecordRow>& record_rows() const { return record_rows_; }
  [[nodiscard]] const BlockNames& block_names() const { return block_names_; }
  /// Of every chunk that a row or an entry of the index names, in no order.
  [[nodiscard]] std::vector<ChunkPos> positions() const;
  /// Empty if any of it is lost.
  Buffer packed_chunk(ChunkPos at, Budget& budget);

 private:
  struct Place {
    std::int64_t rowid = 0;
    std::uint32_t page = 0;  ///< Zero if only the index has it.
    std::uint32_t offset = 0;
  };

  void scan(std::uint32_t number, Bytes page, Budget& budget);
  void read_row(std::uint32_t number, Bytes page, std::uint32_t offset, Budget& budget);
  void read_index_entry(Bytes cell);

  SqlitePages pages_;
  std::string description_;
  std::vector<std::string> added_rows_;
  std::vector<RecordRow> record_rows_;
  BlockNames block_names_;
  std::map<ChunkPos, Place> chunks_;
  std::size_t cells_ = 0;
};

}  // namespace parlor::voxel
