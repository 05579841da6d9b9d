#include "voxel/io/history_tables.hpp"

#include <lz4.h>

#include <chrono>

namespace parlor::voxel {

namespace {

/// What an edit counts as: its bytes with those of its row and its index entry, and at least a byte for each
/// block, which bounds the work of reading it all.
constexpr std::string_view cost_of_edit = "max(length(changes) + 64, count)";
constexpr std::string_view edit_columns = "id, x, z, y, player, time, count, changes";
/// The most that any rules let a world keep.
constexpr std::int64_t largest_history = 64 << 20;

template <class... Values>
SQLite::Statement query(SQLite::Database& database, const std::string& sql, Values... values) {
  SQLite::Statement statement(database, sql);
  int place = 0;
  (statement.bind(++place, static_cast<std::int64_t>(values)), ...);
  return statement;
}

Bytes blob_in(const SQLite::Column& column) {
  return {static_cast<const std::uint8_t*>(column.getBlob()), static_cast<std::size_t>(column.getBytes())};
}

ChunkPos position_in(SQLite::Statement& row, int first) {
  return {row.getColumn(first).getInt(), row.getColumn(first + 2).getInt(),
          row.getColumn(first + 1).getInt()};
}

std::vector<ChunkPos> positions_in(SQLite::Statement rows) {
  std::vector<ChunkPos> all;
  while (rows.executeStep()) all.push_back(position_in(rows, 0));
  return all;
}

/// Three lists of 16-bit numbers, in one LZ4 block: the step from each voxel to the next, and the blocks
/// before and after.
Buffer pack_deltas(std::span<const BlockDelta> deltas, const BlockNumbers& numbers) {
  std::vector<std::uint16_t> plain(3 * deltas.size());
  for (std::size_t i = 0; i < deltas.size(); ++i) {
    plain[i] = static_cast<std::uint16_t>(voxel_of(deltas[i].at) - (i > 0 ? voxel_of(deltas[i - 1].at) : 0));
    plain[deltas.size() + i] = numbers.number_of(deltas[i].before);
    plain[2 * deltas.size() + i] = numbers.number_of(deltas[i].after);
  }
  const auto size = static_cast<int>(2 * plain.size());
  Buffer packed(LZ4_compressBound(size));
  packed.resize(LZ4_compress_default(reinterpret_cast<const char*>(plain.data()),
                                     reinterpret_cast<char*>(packed.data()), size,
                                     static_cast<int>(packed.size())));
  return packed;
}

/// Of a row that has `edit_columns`. Nothing if it is damaged.
std::optional<LoggedEdit> edit_in(SQLite::Statement& row, const BlockNumbers& numbers) {
  LoggedEdit edit{row.getColumn(0).getInt64(), position_in(row, 1), RecordId{row.getColumn(4).getUInt()},
                  row.getColumn(5).getInt64()};
  const int count = row.getColumn(6).getInt();
  if (count < 1 || count > chunk_volume || !in_world(edit.chunk)) return std::nullopt;
  const Bytes packed = blob_in(row.getColumn(7));
  std::vector<std::uint16_t> plain(3 * static_cast<std::size_t>(count));
  if (packed.empty() ||
      LZ4_decompress_safe(reinterpret_cast<const char*>(packed.data()), reinterpret_cast<char*>(plain.data()),
                          static_cast<int>(packed.size()), 6 * count) != 6 * count)
    return std::nullopt;
  for (int i = 0, voxel = 0; i < count; ++i) {
    voxel = (voxel + plain[i]) % chunk_volume;
    const auto before = numbers.block_of(plain[count + i]);
    const auto after = numbers.block_of(plain[2 * count + i]);
    if (!before || !after) return std::nullopt;
    edit.deltas.push_back({edit.chunk.corner() + offset_of(voxel), *before, *after});
  }
  return edit;
}

}  // namespace

std::int64_t HistoryTables::now() const {
  const auto time = std::chrono::system_clock::now().time_since_epoch();
  return clock_ ? clock_() : std::chrono::duration_cast<std::chrono::seconds>(time).count();
}

std::int64_t HistoryTables::last_edit_id() {
  return database_.execAndGet("SELECT max(id) FROM history").getInt64();
}

std::vector<ChunkPos> HistoryTables::chunks_edited(const HistoryFilter& filter) {
  return positions_in(
      query(database_,
            "SELECT DISTINCT x, z, y FROM history WHERE ?1 IN (0, player) AND time BETWEEN ?2 AND ?3 "
            "ORDER BY x, z, y",
            filter.by, filter.from, filter.to));
}

void HistoryTables::read_edits(ChunkPos at, const HistoryFilter& filter,
                               const std::function<bool(const LoggedEdit&)>& visit) {
  auto row = query(
      database_,
      "SELECT " + std::string(edit_columns) +
          " FROM history WHERE x = ? AND z = ? AND y = ? AND ?4 IN (0, player) AND time BETWEEN ? AND ? "
          "ORDER BY id DESC",
      at.x, at.z, at.y, filter.by, filter.from, filter.to);
  while (row.executeStep()) {
    if (const auto edit = edit_in(row, numbers_); edit && !visit(*edit)) return;
  }
}

std::optional<Chunk> HistoryTables::stored_chunk(ChunkPos at) {
  return numbers_.unpack(read_packed_chunk(database_, at));
}

std::vector<ChunkPos> HistoryTables::chunks_saved_since(RecordId snapshot) {
  return positions_in(
      query(database_, "SELECT DISTINCT x, z, y FROM snapshot_chunks WHERE snapshot >= ? ORDER BY x, z, y",
            snapshot));
}

std::optional<Chunk> HistoryTables::chunk_in(RecordId snapshot, ChunkPos at,
                                             const std::function<Chunk()>& generate) {
  auto row = query(database_,
                   "SELECT blocks FROM snapshot_chunks WHERE x = ? AND z = ? AND y = ? AND snapshot >= ? "
                   "ORDER BY snapshot LIMIT 1",
                   at.x, at.z, at.y, snapshot);
  if (!row.executeStep()) return stored_chunk(at);
  return row.getColumn(0).isNull() ? generate() : numbers_.unpack(blob_in(row.getColumn(0)));
}

/// Returns what it counts as, or zero if the history has it already.
std::int64_t HistoryTables::insert(const LoggedEdit& edit, std::int64_t time) {
  const Buffer packed = pack_deltas(edit.deltas, numbers_);
  auto row = query(
      database_,
      "INSERT OR IGNORE INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING " + std::string(cost_of_edit),
      edit.id, edit.chunk.x, edit.chunk.z, edit.chunk.y, edit.by, time, edit.deltas.size());
  row.bindNoCopy(8, packed.data(), static_cast<int>(packed.size()));
  return row.executeStep() ? row.getColumn(0).getInt64() : 0;
}

void HistoryTables::add(const HistoryBatch& batch) {
  if (batch.edits.empty()) return;
  if (!size_)
    size_ = database_.execAndGet("SELECT sum(" + std::string(cost_of_edit) + ") FROM history").getInt64();
  const std::int64_t max_bytes = batch.may_grow ? batch.max_bytes : std::min(batch.max_bytes, *size_);
  const std::int64_t time = now();
  for (const LoggedEdit& edit : batch.edits) *size_ += insert(edit, time);
  prune(max_bytes);
}

void HistoryTables::prune(std::int64_t max_bytes) {
  std::int64_t last = 0;
  for (auto row = query(database_, "SELECT id, " + std::string(cost_of_edit) + " FROM history ORDER BY id");
       *size_ > max_bytes && row.executeStep();) {
    last = row.getColumn(0).getInt64();
    *size_ -= row.getColumn(1).getInt64();
  }
  if (last > 0) query(database_, "DELETE FROM history WHERE id <= ?", last).exec();
}

void HistoryTables::preserve(RecordId newest_snapshot, ChunkPos at) {
  query(database_,
        "INSERT OR IGNORE INTO snapshot_chunks VALUES (?1, ?2, ?3, ?4, "
        "(SELECT blocks FROM chunks WHERE x = ?1 AND z = ?2 AND y = ?3))",
        at.x, at.z, at.y, newest_snapshot)
      .exec();
}

void HistoryTables::remove_snapshot(RecordId snapshot, RecordId previous) {
  if (previous != RecordId::none)
    query(database_, "UPDATE OR IGNORE snapshot_chunks SET snapshot = ? WHERE snapshot = ?", previous,
          snapshot)
        .exec();
  query(database_, "DELETE FROM snapshot_chunks WHERE snapshot = ?", snapshot).exec();
}

void HistoryTables::copy_from(HistoryTables& source, const Community& community,
                              const std::function<void(std::size_t)>& after_row) {
  size_ = 0;
  std::int64_t id = 0;
  for (auto row =
           query(source.database_, "SELECT " + std::string(edit_columns) + " FROM history ORDER BY id");
       row.executeStep();) {
    auto edit = edit_in(row, source.numbers_);
    if (edit) edit->id = ++id;
    if (edit) *size_ += insert(*edit, edit->time);
    after_row(edit ? 1024 + 6 * edit->deltas.size() : largest_chunk_record);
  }
  prune(largest_history);

  for (auto row = query(source.database_, "SELECT x, z, y, snapshot, blocks FROM snapshot_chunks");
       row.executeStep();) {
    const ChunkPos at = position_in(row, 0);
    const RecordId snapshot{row.getColumn(3).getUInt()};
    const bool was_stored = !row.getColumn(4).isNull();
    const auto chunk = was_stored ? source.numbers_.unpack(blob_in(row.getColumn(4))) : Chunk();
    after_row(chunk ? 1024 + chunk->memory_bytes() : largest_chunk_record);
    if (!in_world(at) || !community.snapshots.contains(snapshot)) continue;
    auto copy = query(database_, "INSERT OR IGNORE INTO snapshot_chunks VALUES (?, ?, ?, ?, ?)", at.x, at.z,
                      at.y, snapshot);
    // One byte reads as a damaged chunk.
    const Buffer packed = chunk ? numbers_.pack(*chunk) : Buffer(1);
    if (was_stored) copy.bindNoCopy(5, packed.data(), static_cast<int>(packed.size()));
    copy.exec();
  }
}

void walk_history_tables(SQLite::Database& database) {
  for (const char* sql : {"SELECT max(length(hex(substr(changes, -1)))) FROM history NOT INDEXED",
                          "SELECT total(y) FROM history INDEXED BY history_by_chunk",
                          "SELECT max(length(hex(substr(blocks, -1)))) FROM snapshot_chunks NOT INDEXED",
                          "SELECT total(y) FROM snapshot_chunks INDEXED BY snapshots_by_chunk"})
    database.execAndGet(sql);
}

}  // namespace parlor::voxel
