// The tables of a world's file, which docs/worlds.md lays out. Whatever goes wrong throws.

#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <map>

#include "voxel/io/added_blocks.hpp"
#include "voxel/io/record_rows.hpp"
#include "voxel/io/world_file.hpp"

namespace parlor::voxel {

/// The most that a chunk unpacks to.
constexpr int largest_chunk_record = 2 + 2 * 0xFFFF + 2 * chunk_volume;
/// The largest valid value in the file.
constexpr int largest_value = 2 * largest_chunk_record;
constexpr std::size_t max_block_names = 0x10000;
constexpr std::size_t longest_block_name = 200;

using BlockNames = std::map<std::int64_t, std::string>;

/// A file numbers blocks in its own way, and packs its chunks with those numbers.
class BlockNumbers {
 public:
  /// For a file with no names yet.
  explicit BlockNumbers(SharedBlocks added = nullptr) : added_(std::move(added)) {}
  /// Names that are lost are taken from a new file's, if all the others agree with it.
  BlockNumbers(const BlockNames& names, SharedBlocks added);

  /// Whether a name was missing from the middle of the list, or garbled.
  [[nodiscard]] bool is_damaged() const { return damaged_; }
  /// Whether every number has its block, given or inferred.
  [[nodiscard]] bool is_complete() const;
  /// Stores the names that the file lacks. It must be complete.
  void add_new_names(SQLite::Database& database);

  /// After `add_new_names`.
  [[nodiscard]] Buffer pack(const Chunk& chunk) const;
  [[nodiscard]] std::uint16_t number_of(BlockId block) const { return numbers_[index(block)]; }
  [[nodiscard]] std::optional<BlockId> block_of(std::uint16_t number) const {
    return number < by_number_.size() ? by_number_[number] : std::nullopt;
  }
  /// Nothing if it is damaged.
  [[nodiscard]] std::optional<Chunk> unpack(Bytes packed) const;

 private:
  SharedBlocks added_;
  std::vector<std::optional<BlockId>> by_number_;
  std::vector<std::uint16_t> numbers_;
  bool damaged_ = false;
};

/// Whether it was the file's content that failed, rather than the disk or a lock.
bool is_corruption(const SQLite::Exception& failure);
void check_identity(std::int64_t application_id, std::int64_t version);
/// A file is read only if its schema matches ours exactly, since a view or a trigger would run code.
/// Returns whether it has the tables of version 2.
bool check_format(SQLite::Database& database);
void check_chunk_count(std::size_t count);

BlockNames read_block_names(SQLite::Database& database);
WorldInfo read_description(SQLite::Database& database, const SharedBlocks& added);
/// The rows of `world` after the description. Nothing if there are more than a world can have.
std::optional<std::vector<std::string>> read_added_rows(SQLite::Database& database);
SharedBlocks added_blocks_in(const std::vector<std::string>& rows, const BlockNames& names);
/// Of a file of version 2. It stops at one more than a world can have.
std::vector<RecordRow> read_record_rows(SQLite::Database& database);
/// `clause` ends the query. The default one reads them from the index.
std::vector<ChunkPos> read_positions(SQLite::Database& database,
                                     const std::string& clause = "ORDER BY x, z, y");
/// Empty if there is no such row.
Buffer read_packed_chunk(SQLite::Database& database, ChunkPos at);

/// In a database that has no page yet.
void create_tables(SQLite::Database& database);
/// Brings a file of version 1 up to date.
void add_shared_tables(SQLite::Database& database);
void write_records(SQLite::Database& database, std::span<const RecordRow> rows);
void write_description(SQLite::Database& database, const WorldInfo& info);
/// It writes nothing if the file has just these.
void write_added_blocks(SQLite::Database& database, const SharedBlocks& added);
void write_packed_chunk(SQLite::Database& database, ChunkPos at, Bytes packed);

std::int64_t pragma_value(SQLite::Database& database, std::string_view name);

}  // namespace parlor::voxel
