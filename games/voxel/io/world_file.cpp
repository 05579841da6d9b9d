#include "voxel/io/world_file.hpp"

#include <sqlite3.h>

#include <utility>

#include "voxel/errors.hpp"
#include "voxel/io/folder.hpp"
#include "voxel/io/history_tables.hpp"
#include "voxel/io/world_format.hpp"
#include "voxel/io/world_reader.hpp"
#include "voxel/io/world_writer.hpp"

namespace parlor::voxel {

namespace fs = std::filesystem;

namespace {

constexpr int busy_timeout_ms = 2000;
/// A file that has no log yet cannot be given one while a download reads it.
constexpr int opening_timeout_ms = 10'000;

/// Rewriting a file takes a copy, and as much again in the log. The host's reserve is not for that.
bool has_room_to_rewrite(const fs::path& path) {
  constexpr std::uintmax_t reserve = 32 * Budget::megabyte;
  return fs::space(path.parent_path()).available >= 2 * fs::file_size(path) + reserve;
}

bool has_many_free_pages(SQLite::Database& database) {
  constexpr std::int64_t few = 8;
  constexpr std::int64_t plenty = 256;
  const std::int64_t free = pragma_value(database, "freelist_count");
  return free >= std::clamp(pragma_value(database, "page_count") / 4, few, plenty);
}

BlockNumbers rebuild(const fs::path& from, const fs::path& to) {
  WorldReader reader(from);
  // Do not discard chunks whose only fault is that their blocks' names are lost.
  if (!reader.knows_all_blocks()) throw Exception(errors::block_list_damaged());
  WorldWriter writer(to, reader.info());
  for (const ChunkPos at : reader.positions()) {
    const auto chunk = reader.read(at);
    chunk ? writer.add(at, *chunk) : writer.add_damaged(at);
  }
  writer.add_history_of(reader);
  writer.finish();
  return writer.numbers();
}

/// In one transaction, whatever state `target` is in.
void overwrite(SQLite::Database& target, const fs::path& source_path) {
  SQLite::Database source(utf8_of(source_path), SQLite::OPEN_READWRITE);
  sqlite3_backup* copy = sqlite3_backup_init(target.getHandle(), "main", source.getHandle(), "main");
  if (copy == nullptr) throw SQLite::Exception(target.getHandle());
  // This makes SQLite take the target for empty, rather than look at its header.
  sqlite3_db_config(target.getHandle(), SQLITE_DBCONFIG_RESET_DATABASE, 1, nullptr);
  const int result = sqlite3_backup_step(copy, -1);
  sqlite3_db_config(target.getHandle(), SQLITE_DBCONFIG_RESET_DATABASE, 0, nullptr);
  sqlite3_backup_finish(copy);
  if (result != SQLITE_DONE) throw SQLite::Exception(sqlite3_errstr(result), result);
}

}  // namespace

template <class Work>
auto WorldFile::repairing(const Work& work) {
  try {
    return work();
  } catch (const SQLite::Exception& failure) {
    if (path_.empty() || !is_corruption(failure)) throw;
  }
  repair();
  return work();
}

WorldFile::WorldFile(const WorldInfo& info)
    : database_(std::make_unique<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE)),
      numbers_(std::make_unique<BlockNumbers>()) {
  create_tables(*database_);
  numbers_->add_new_names(*database_);
  set_clock({});
  save(info, {});
}

WorldFile::WorldFile(const fs::path& path, SharedBlocks added)
    : path_(fs::absolute(path)), added_(std::move(added)) {
  require_content(path_);
  database_ = std::make_unique<SQLite::Database>(utf8_of(path_), SQLite::OPEN_READWRITE, opening_timeout_ms);
  repairing([this] { prepare(); });
  database_->setBusyTimeout(busy_timeout_ms);
}

WorldFile::WorldFile(WorldFile&& other) noexcept = default;
WorldFile::~WorldFile() = default;

void WorldFile::prepare() {
  const bool is_up_to_date = check_format(*database_);
  auto numbers = std::make_unique<BlockNumbers>(read_block_names(*database_), added_);
  if (numbers->is_damaged()) throw SQLite::Exception(errors::block_list_damaged().text(), SQLITE_CORRUPT);
  info_ = read_description(*database_, added_);
  if (is_up_to_date) {
    read_records(read_record_rows(*database_), info_);
    // Reading the history later does not repair the file.
    walk_history_tables(*database_);
  }
  database_->exec(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4194304;"
      "PRAGMA cell_size_check = ON");
  SQLite::Transaction transaction(*database_);
  if (!is_up_to_date) add_shared_tables(*database_);
  numbers->add_new_names(*database_);
  write_added_blocks(*database_, added_);
  transaction.commit();
  numbers_ = std::move(numbers);
  set_clock(clock_);
}

void WorldFile::set_clock(std::function<std::int64_t()> clock) {
  clock_ = std::move(clock);
  history_ = std::make_unique<HistoryTables>(*database_, *numbers_, clock_);
}

WorldHistory* WorldFile::history() { return history_.get(); }

void WorldFile::repair() {
  if (!has_room_to_rewrite(path_)) throw Exception(errors::no_space_to_repair());
  const TemporaryPath rebuilt(fs::path(path_) += ".repair");
  fs::remove(rebuilt.path());
  auto numbers = std::make_unique<BlockNumbers>(rebuild(path_, rebuilt.path()));
  overwrite(*database_, rebuilt.path());
  numbers_ = std::move(numbers);
  set_clock(clock_);
  needs_checkpoint_ = true;
  prepare();
}

std::vector<ChunkPos> WorldFile::positions() {
  auto all = repairing([this] { return read_positions(*database_); });
  if (!std::ranges::all_of(all, [](ChunkPos at) { return in_world(at); })) {
    repair();
    all = read_positions(*database_);
  }
  return all;
}

Chunk WorldFile::load(ChunkPos at) {
  const Buffer packed = repairing([&] { return read_packed_chunk(*database_, at); });
  auto chunk = numbers_->unpack(packed);
  if (!chunk) throw Exception(errors::chunk_damaged({.x = at.x, .y = at.y, .z = at.z}));
  return std::move(*chunk);
}

void WorldFile::update_snapshots(const WorldInfo& info, const PlacedChunks& chunks) {
  RecordId newest{};
  for (const auto& [id, snapshot] : info_.community.snapshots) {
    if (info.community.snapshots.contains(id)) {
      newest = id;
    } else {
      history_->remove_snapshot(id, newest);
    }
  }
  if (newest == RecordId::none) return;
  for (const auto& [at, chunk] : chunks) history_->preserve(newest, at);
}

void WorldFile::save(const WorldInfo& info, const PlacedChunks& chunks, const HistoryBatch& history) {
  if (std::exchange(is_saving_, true)) history_->forget_size();
  const std::int64_t pages_before = repairing([&] {
    SQLite::Transaction transaction(*database_);
    const std::int64_t pages = pragma_value(*database_, "page_count");
    write_description(*database_, info);
    write_records(*database_, changed_records(info_, info));
    update_snapshots(info, chunks);
    history_->add(history);
    for (auto [at, chunk] : chunks) {
      if (chunk.bits() > 0) chunk.compact();
      write_packed_chunk(*database_, at, numbers_->pack(chunk));
    }
    transaction.commit();
    return pages;
  });
  is_saving_ = false;
  info_ = info;
  if (!path_.empty()) release_free_space(pages_before);
}

void WorldFile::release_free_space(std::int64_t pages_before) noexcept {
  try {
    // Only a file from before auto_vacuum has free pages after a commit.
    if (!tried_vacuum_ && has_many_free_pages(*database_) && has_room_to_rewrite(path_)) {
      tried_vacuum_ = needs_checkpoint_ = true;
      database_->tryExec("PRAGMA auto_vacuum = FULL; VACUUM");
    }
    needs_checkpoint_ = needs_checkpoint_ || pragma_value(*database_, "page_count") < pages_before;
    if (!needs_checkpoint_) return;
    // A download holds a checkpoint back. The next save tries again, rather than this one wait.
    sqlite3* handle = database_->getHandle();
    sqlite3_busy_timeout(handle, 0);
    needs_checkpoint_ =
        sqlite3_wal_checkpoint_v2(handle, "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr) != SQLITE_OK;
    sqlite3_busy_timeout(handle, busy_timeout_ms);
  } catch (const std::exception&) {
    // The save itself is committed.
    needs_checkpoint_ = true;
  }
}

Buffer WorldFile::bytes() {
  sqlite3_int64 size = 0;
  const std::unique_ptr<std::uint8_t, decltype(&sqlite3_free)> content(
      sqlite3_serialize(database_->getHandle(), "main", &size, 0), sqlite3_free);
  if (!content) throw std::bad_alloc();
  Buffer file(content.get(), content.get() + size);
  // Set the header's WAL flags, so that a reader never blocks a match from opening the file.
  file[18] = file[19] = 2;
  return file;
}

}  // namespace parlor::voxel
