#include "voxel/io/world_reader.hpp"

#include <sqlite3.h>

#include "engine/database_reading.hpp"
#include "voxel/errors.hpp"
#include "voxel/io/folder.hpp"
#include "voxel/io/world_info.hpp"

namespace parlor::voxel {

namespace {

constexpr int longest_statement = 1000;

std::unique_ptr<SQLite::Database> open_world(const std::filesystem::path& path) {
  require_content(path);
  return open_for_reading(path);
}

void harden(SQLite::Database& database) {
  sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  sqlite3_limit(database.getHandle(), SQLITE_LIMIT_SQL_LENGTH, longest_statement);
  sqlite3_limit(database.getHandle(), SQLITE_LIMIT_LENGTH, largest_value);
  database.exec("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON");
}

/// False if `read` meets damage.
bool is_readable(const auto& read) {
  try {
    read();
    return true;
  } catch (const SQLite::Exception& failure) {
    if (!is_corruption(failure)) throw;
    return false;
  }
}

void sort_as_indexed(std::vector<ChunkPos>& positions) {
  std::ranges::sort(positions, {}, [](ChunkPos at) { return std::tuple(at.x, at.z, at.y); });
}

bool has_description(SQLite::Database& database) {
  return SQLite::Statement(database, "SELECT 1 FROM world WHERE id = 1").executeStep();
}

}  // namespace

WorldReader::WorldReader(const std::filesystem::path& path, Budget budget)
    : WorldReader(open_world(path), budget) {}

WorldReader WorldReader::from_bytes(Bytes content, Budget budget) {
  constexpr std::size_t header_bytes = 100;
  if (content.size() < header_bytes) throw Exception(errors::not_a_world());
  auto database = std::make_unique<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE);
  auto* copy = static_cast<std::uint8_t*>(sqlite3_malloc64(content.size()));
  if (copy == nullptr) throw std::bad_alloc();
  std::ranges::copy(content, copy);
  // Clear the header's WAL flags: a database in memory cannot have a write-ahead log.
  copy[18] = copy[19] = 1;
  sqlite3_deserialize(database->getHandle(), "main", copy, std::ssize(content), std::ssize(content),
                      SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY);
  return {std::move(database), budget};
}

WorldReader::WorldReader(std::unique_ptr<SQLite::Database> database, Budget budget)
    : database_(std::move(database)), budget_(budget) {
  harden(*database_);
  // The read transaction lasts until the connection closes.
  database_->exec("BEGIN");
  bool is_intact = false;
  if (!is_readable([&] { is_intact = read_tables(); }) || !is_intact) {
    salvage_ = std::make_unique<Salvage>(*database_);
    info_ = info_from_json(salvage_->description(),
                           added_blocks_in(salvage_->added_rows(), salvage_->block_names()));
    numbers_ = BlockNumbers(salvage_->block_names(), info_.added);
    read_records(salvage_->record_rows(), info_);
    // Every world of version 2 that has been played has records.
    has_lost_history_ = !has_history_ && !salvage_->record_rows().empty();
    if (!has_history_) info_.community.snapshots.clear();
    positions_ = salvage_->positions();
    sort_as_indexed(positions_);
  }
  if (!std::ranges::all_of(positions_, [](ChunkPos at) { return in_world(at); }))
    throw Exception(errors::chunk_outside_world());
  budget_.spend_chunks(positions_.size());
}

/// False if the file's structure is damaged.
bool WorldReader::read_tables() {
  const bool is_shared = check_format(*database_);
  has_history_ = is_shared && is_readable([&] { walk_history_tables(*database_); });
  std::vector<ChunkPos> rows;
  const bool has_index = is_readable([&] { positions_ = read_positions(*database_); });
  const bool has_rows = is_readable([&] { rows = read_positions(*database_, "NOT INDEXED"); });
  sort_as_indexed(rows);
  has_every_position_ = has_index || has_rows;
  const BlockNames names = read_block_names(*database_);
  const auto added = read_added_rows(*database_);
  const std::vector<RecordRow> records = is_shared ? read_record_rows(*database_) : std::vector<RecordRow>();
  if (records.size() > max_record_rows) throw Exception(errors::description_damaged());
  if (has_history_ != is_shared || !has_index || !has_rows || rows != positions_ || !added ||
      !has_description(*database_) || raw_size(*database_) % pragma_value(*database_, "page_size") != 0)
    return false;
  // This recurses to any depth, so it comes after every tree has been walked by a cursor, which does not.
  if (database_->execAndGet("PRAGMA quick_check(1)").getString() != "ok") return false;
  info_ = read_description(*database_, added_blocks_in(*added, names));
  read_records(records, info_);
  numbers_ = BlockNumbers(names, info_.added);
  return true;
}

void WorldReader::copy_history_to(HistoryTables& target, const std::function<void()>& after_row) {
  if (!has_history_) return;
  HistoryTables source(*database_, numbers_);
  target.copy_from(source, info_.community, [&](std::size_t bytes) {
    budget_.spend_bytes(bytes);
    after_row();
  });
}

std::optional<Chunk> WorldReader::read(ChunkPos at) {
  Buffer packed;
  if (salvage_) {
    packed = salvage_->packed_chunk(at, budget_);
  } else {
    is_readable([&] { packed = read_packed_chunk(*database_, at); });
  }
  auto chunk = numbers_.unpack(packed);
  // A chunk that fails to unpack may have cost as much as the largest.
  if (!packed.empty()) budget_.spend_bytes(chunk ? chunk->memory_bytes() : largest_chunk_record);
  if (!chunk) damaged_.insert(at);
  return chunk;
}

Errors WorldReader::remarks(std::size_t max_named) const {
  Errors all;
  for (const auto [x, y, z] : damaged_) {
    if (all.size() == max_named) {
      all.push_back(errors::more_chunks_left_out(damaged_.size() - max_named));
      break;
    }
    all.push_back(errors::chunk_left_out({.x = x, .y = y, .z = z}));
  }
  if (has_lost_history_) all.push_back(errors::history_lost());
  if (!has_every_position_) {
    all.push_back(errors::chunks_may_be_missing());
  } else if (all.empty() && (salvage_ || numbers_.is_damaged())) {
    all.push_back(errors::damaged_but_readable());
  }
  return all;
}

SharedBlocks added_blocks_of(const std::filesystem::path& path) {
  const auto read = [&]() -> Expected<SharedBlocks> {
    const auto database = open_world(path);
    harden(*database);
    check_format(*database);
    return added_blocks_in(read_added_rows(*database).value(), read_block_names(*database));
  };
  // That is much quicker than a `WorldReader`, which checks the whole file.
  if (const auto added = attempt(read)) return *added;
  return attempt([&]() -> Expected<SharedBlocks> { return WorldReader(path).info().added; })
      .value_or(nullptr);
}

}  // namespace parlor::voxel
