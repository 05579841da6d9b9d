#include "voxel/io/world_writer.hpp"

#include "voxel/errors.hpp"
#include "voxel/io/budget.hpp"

namespace parlor::voxel {

namespace fs = std::filesystem;

namespace {

fs::path unused_world_path(const fs::path& path) {
  // SQLite would lay the log of an earlier world of that name over this one.
  for (const fs::path& taken : {path, fs::path(path) += "-wal"}) require_absent(taken);
  return fs::absolute(path);
}

}  // namespace

WorldWriter::WorldWriter(const fs::path& path, const WorldInfo& info, std::int64_t max_bytes)
    : file_(unused_world_path(path)), numbers_(info.added), max_bytes_(max_bytes) {
  write_new_file(file_.path(), {});
  database_.emplace(utf8_of(file_.path()), SQLite::OPEN_READWRITE);
  // A failure deletes the file, so there is nothing to roll back.
  database_->exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
  create_tables(*database_);
  database_->exec("BEGIN");
  numbers_.add_new_names(*database_);
  write_description(*database_, info);
  write_records(*database_, changed_records({}, info));
  write_added_blocks(*database_, info.added);
  page_bytes_ = pragma_value(*database_, "page_size");
  check_size();
}

void WorldWriter::add(ChunkPos at, const Chunk& chunk) {
  write_packed_chunk(*database_, at, numbers_.pack(chunk));
  check_size();
}

void WorldWriter::add_damaged(ChunkPos at) { write_packed_chunk(*database_, at, {}); }

void WorldWriter::add_history_of(WorldReader& source) {
  HistoryTables history(*database_, numbers_);
  source.copy_history_to(history, [this] { check_size(); });
}

void WorldWriter::check_size() {
  if (pragma_value(*database_, "page_count") * page_bytes_ <= max_bytes_) return;
  throw Exception(errors::no_space_for_world(std::max<std::int64_t>(max_bytes_, 0) / Budget::megabyte));
}

void WorldWriter::finish() {
  database_->exec("COMMIT");
  // The last write syncs the whole file. With a log, a reader never keeps a match from opening it.
  database_->exec("PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL");
  database_.reset();
  file_.keep();
}

}  // namespace parlor::voxel
