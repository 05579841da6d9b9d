#include "voxel/io/world_format.hpp"

#include <fmt/format.h>
#include <lz4.h>
#include <sqlite3.h>

#include <algorithm>
#include <cstring>

#include "core/mapped.hpp"
#include "engine/quote.hpp"
#include "voxel/errors.hpp"
#include "voxel/io/data.hpp"
#include "voxel/io/world_info.hpp"

namespace parlor::voxel {

namespace {

/// "CYBW".
constexpr int world_application_id = 0x43594257;
constexpr int file_version = 2;
/// Our schema takes under a hundred steps to load. One with thousands of tables would be slow.
constexpr int max_steps_for_schema = 1000;

constexpr std::array tables{
    "CREATE TABLE world (id INTEGER PRIMARY KEY, info TEXT NOT NULL)",
    "CREATE TABLE blocks (number INTEGER PRIMARY KEY, name TEXT NOT NULL)",
    "CREATE TABLE chunks (x INTEGER NOT NULL, z INTEGER NOT NULL, y INTEGER NOT NULL, blocks BLOB NOT NULL, "
    "PRIMARY KEY (x, z, y))"};
/// Version 2 adds these. No row or index entry of theirs has the shape of a chunk's: see salvage.cpp.
constexpr std::array shared_tables{
    "CREATE TABLE records (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, info TEXT NOT NULL)",
    "CREATE TABLE history (id INTEGER PRIMARY KEY, x INTEGER NOT NULL, z INTEGER NOT NULL, y INTEGER NOT "
    "NULL, "
    "player INTEGER NOT NULL, time INTEGER NOT NULL, count INTEGER NOT NULL, changes BLOB NOT NULL)",
    "CREATE INDEX history_by_chunk ON history (x, z, y, id)",
    "CREATE TABLE snapshot_chunks (x INTEGER NOT NULL, z INTEGER NOT NULL, y INTEGER NOT NULL, "
    "snapshot INTEGER NOT NULL, blocks BLOB)",
    "CREATE UNIQUE INDEX snapshots_by_chunk ON snapshot_chunks (x, z, y, snapshot)"};

/// Nothing if it is far too long to be ours.
std::vector<std::string> schema_of(SQLite::Database& database) {
  std::vector<std::string> schema;
  sqlite3_progress_handler(
      database.getHandle(), max_steps_for_schema, [](void* /*context*/) { return 1; }, nullptr);
  try {
    for (SQLite::Statement row(database, "SELECT sql FROM sqlite_schema WHERE sql NOT NULL");
         row.executeStep();)
      schema.push_back(row.getColumn(0).getString());
  } catch (const SQLite::Exception& failure) {
    if (failure.getErrorCode() != SQLITE_INTERRUPT) throw;
    schema.clear();
  }
  sqlite3_progress_handler(database.getHandle(), 0, nullptr, nullptr);
  return schema;
}

void bind_position(SQLite::Statement& statement, ChunkPos at) {
  statement.bind(1, at.x);
  statement.bind(2, at.z);
  statement.bind(3, at.y);
}

bool could_be_a_name(std::string_view text) {
  return !text.empty() &&
         std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

/// A zeroed page can pass for LZ4's literals, but LZ4 would have packed so long a run.
bool ends_in_a_blank_page(Bytes packed) {
  constexpr std::size_t run = 1024;
  return packed.size() >= run && std::ranges::all_of(packed.last(run), std::logical_not());
}

/// The orders in which files number their blocks. One that met its pack while there were only the original
/// blocks has the pack's right after those. Any other has them last.
std::array<std::vector<BlockId>, 2> usual_orders(const Blocks& blocks) {
  std::vector<BlockId> listed(blocks.all.size());
  for (std::size_t id = 0; id < listed.size(); ++id) listed[id] = static_cast<BlockId>(id);
  std::vector<BlockId> older = listed;
  const auto originals = std::span(blocks.all).first(original_blocks);
  std::stable_partition(older.begin() + original_blocks, older.end(), [&](BlockId id) {
    const std::string_view name = blocks[id].name;
    return name.contains('@') &&
           std::ranges::count(originals, name.substr(name.find('@') + 1), &Block::name) > 0;
  });
  return {std::move(older), std::move(listed)};
}

}  // namespace

BlockNumbers::BlockNumbers(const BlockNames& names, SharedBlocks added) : added_(std::move(added)) {
  const Blocks& blocks = blocks_of(added_);
  std::vector<bool> seen(blocks.all.size());
  BlockId last{};
  for (const auto& [number, name] : names) {
    if (number < 0 || std::cmp_greater_equal(number, max_block_names) || !could_be_a_name(name)) {
      damaged_ = true;
      continue;
    }
    const auto next = static_cast<BlockId>(index(last) + 1);
    const auto block = blocks.has(next) && blocks[next].name == name ? next : blocks.find(name);
    if (!block) throw Exception(errors::block_too_new(in_quotes(name.substr(0, 60))));
    if (seen[index(*block)]) throw Exception(errors::block_list_damaged());
    seen[index(*block)] = true;
    last = *block;
    by_number_.resize(number);
    by_number_.push_back(block);
  }
  damaged_ = damaged_ || !is_complete();
  if (by_number_.empty()) return;
  for (const std::vector<BlockId>& order : usual_orders(blocks)) {
    const auto agrees = [](std::optional<BlockId> known, BlockId usual) {
      return known.value_or(usual) == usual;
    };
    if (std::ranges::mismatch(by_number_, order, agrees).in1 != by_number_.end()) continue;
    by_number_.assign(order.begin(), order.end());
    return;
  }
}

bool BlockNumbers::is_complete() const {
  return !by_number_.empty() && std::ranges::all_of(by_number_, &std::optional<BlockId>::has_value);
}

void BlockNumbers::add_new_names(SQLite::Database& database) {
  const std::int64_t stored = database.execAndGet("SELECT count(*) FROM blocks").getInt64();
  constexpr std::uint16_t unnumbered = 0xFFFF;
  numbers_.assign(blocks_of(added_).all.size(), unnumbered);
  for (std::size_t number = 0; number < by_number_.size(); ++number)
    numbers_[index(*by_number_[number])] = static_cast<std::uint16_t>(number);
  for (std::size_t id = 0; id < numbers_.size(); ++id) {
    if (numbers_[id] != unnumbered) continue;
    numbers_[id] = static_cast<std::uint16_t>(by_number_.size());
    by_number_.emplace_back(static_cast<BlockId>(id));
  }
  SQLite::Statement insert(database, "INSERT INTO blocks VALUES (?, ?)");
  for (std::int64_t number = stored; number < std::ssize(by_number_); ++number) {
    insert.bind(1, number);
    insert.bind(2, blocks_of(added_)[*by_number_[number]].name);
    insert.exec();
    insert.reset();
  }
}

Buffer BlockNumbers::pack(const Chunk& chunk) const {
  std::vector<std::uint16_t> record{static_cast<std::uint16_t>(chunk.palette().size())};
  for (const BlockId block : chunk.palette()) record.push_back(numbers_[index(block)]);
  const auto* words = reinterpret_cast<const char*>(chunk.words().data());
  std::string plain(reinterpret_cast<const char*>(record.data()), 2 * record.size());
  plain.append(words, words + 8 * chunk.words().size());
  const auto size = static_cast<int>(plain.size());
  Buffer packed(LZ4_compressBound(size));
  packed.resize(LZ4_compress_default(plain.data(), reinterpret_cast<char*>(packed.data()), size,
                                     static_cast<int>(packed.size())));
  return packed;
}

std::optional<Chunk> BlockNumbers::unpack(Bytes packed) const {
  if (packed.empty() || ends_in_a_blank_page(packed)) return std::nullopt;
  static thread_local std::vector<std::uint16_t> record(largest_chunk_record / 2);
  const int size = LZ4_decompress_safe(reinterpret_cast<const char*>(packed.data()),
                                       reinterpret_cast<char*>(record.data()),
                                       static_cast<int>(packed.size()), largest_chunk_record);
  const std::size_t count = record[0];
  std::vector<std::uint64_t> words(Chunk::words_for(count));
  if (count > by_number_.size() || std::cmp_not_equal(size, 2 + 2 * count + 8 * words.size()))
    return std::nullopt;
  std::vector<BlockId> palette;
  for (const std::uint16_t number : std::span(record).subspan(1, count)) {
    if (number >= by_number_.size() || !by_number_[number]) return std::nullopt;
    palette.push_back(*by_number_[number]);
  }
  if (!words.empty()) std::memcpy(words.data(), &record[1 + count], 8 * words.size());
  return Chunk::from_parts(std::move(palette), std::move(words));
}

bool is_corruption(const SQLite::Exception& failure) {
  const int code = failure.getErrorCode();
  return code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_TOOBIG;
}

void check_identity(std::int64_t application_id, std::int64_t version) {
  if (application_id != world_application_id) throw Exception(errors::not_a_world());
  if (version > file_version) throw Exception(errors::world_too_new());
}

bool check_format(SQLite::Database& database) {
  const std::int64_t version = pragma_value(database, "user_version");
  check_identity(pragma_value(database, "application_id"), version);
  std::vector<std::string> wanted(tables.begin(), tables.end());
  if (version == file_version) wanted.insert(wanted.end(), shared_tables.begin(), shared_tables.end());
  if (!std::ranges::is_permutation(schema_of(database), wanted)) throw Exception(errors::wrong_tables());
  return version == file_version;
}

void check_chunk_count(std::size_t count) {
  if (count > WorldFile::max_chunks) throw Exception(errors::too_many_chunks(WorldFile::max_chunks));
}

BlockNames read_block_names(SQLite::Database& database) {
  BlockNames names;
  for (SQLite::Statement row(database, "SELECT number, name FROM blocks"); row.executeStep();) {
    const std::string name = row.getColumn(1).getString().substr(0, longest_block_name);
    if (!names.emplace(row.getColumn(0).getInt64(), name).second || names.size() > max_block_names)
      throw Exception(errors::block_list_damaged());
  }
  return names;
}

WorldInfo read_description(SQLite::Database& database, const SharedBlocks& added) {
  SQLite::Statement row(database, "SELECT info FROM world WHERE id = 1");
  return info_from_json(row.executeStep() ? row.getColumn(0).getString() : "", added);
}

std::optional<std::vector<std::string>> read_added_rows(SQLite::Database& database) {
  std::vector<std::string> rows;
  for (SQLite::Statement row(database, "SELECT id, info FROM world NOT INDEXED"); row.executeStep();) {
    if (row.getColumn(0).getInt64() != 1) rows.push_back(row.getColumn(1).getString());
    if (rows.size() > max_blocks_in_world) return std::nullopt;
  }
  return rows;
}

SharedBlocks added_blocks_in(const std::vector<std::string>& rows, const BlockNames& names) {
  return blocks_in_rows(rows, mapped(names, [](const auto& entry) { return entry.second; }));
}

std::vector<RecordRow> read_record_rows(SQLite::Database& database) {
  std::vector<RecordRow> rows;
  for (SQLite::Statement row(database, "SELECT id, kind, info FROM records");
       rows.size() <= max_record_rows && row.executeStep();)
    rows.push_back({row.getColumn(0).getInt64(), row.getColumn(1).getString().substr(0, longest_block_name),
                    row.getColumn(2).getString().substr(0, longest_record)});
  return rows;
}

std::vector<ChunkPos> read_positions(SQLite::Database& database, const std::string& clause) {
  std::vector<ChunkPos> all;
  for (SQLite::Statement row(database, "SELECT x, y, z FROM chunks " + clause); row.executeStep();) {
    all.push_back({row.getColumn(0).getInt(), row.getColumn(1).getInt(), row.getColumn(2).getInt()});
    check_chunk_count(all.size());
  }
  return all;
}

Buffer read_packed_chunk(SQLite::Database& database, ChunkPos at) {
  SQLite::Statement row(database, "SELECT blocks FROM chunks WHERE x = ? AND z = ? AND y = ?");
  bind_position(row, at);
  if (!row.executeStep()) return {};
  const auto* packed = static_cast<const std::uint8_t*>(row.getColumn(0).getBlob());
  return {packed, packed + row.getColumn(0).getBytes()};
}

void create_tables(SQLite::Database& database) {
  // The host measures a world by its file, so space that is freed has to leave the file.
  database.exec(fmt::format("PRAGMA auto_vacuum = FULL; PRAGMA application_id = {}", world_application_id));
  for (const char* table : tables) database.exec(table);
  add_shared_tables(database);
}

void add_shared_tables(SQLite::Database& database) {
  for (const char* table : shared_tables) database.exec(table);
  database.exec(fmt::format("PRAGMA user_version = {}", file_version));
}

void write_records(SQLite::Database& database, std::span<const RecordRow> rows) {
  for (const RecordRow& row : rows) {
    SQLite::Statement put(database, row.kind.empty() ? "DELETE FROM records WHERE id = ?"
                                                     : "REPLACE INTO records VALUES (?, ?, ?)");
    put.bind(1, row.id);
    if (!row.kind.empty()) {
      put.bind(2, row.kind);
      put.bind(3, row.info);
    }
    put.exec();
  }
}

void write_description(SQLite::Database& database, const WorldInfo& info) {
  SQLite::Statement describe(database, "REPLACE INTO world VALUES (1, ?)");
  describe.bind(1, info_to_json(info));
  describe.exec();
}

void write_added_blocks(SQLite::Database& database, const SharedBlocks& added) {
  const std::vector<std::string> rows = rows_of(added);
  if (rows.empty() || read_added_rows(database) == rows) return;
  database.exec("DELETE FROM world WHERE id != 1");
  for (int id = 2; const std::string& row : rows) {
    SQLite::Statement insert(database, "INSERT INTO world VALUES (?, ?)");
    insert.bind(1, id++);
    insert.bind(2, row);
    insert.exec();
  }
}

void write_packed_chunk(SQLite::Database& database, ChunkPos at, Bytes packed) {
  SQLite::Statement put(database, "REPLACE INTO chunks VALUES (?, ?, ?, ?)");
  bind_position(put, at);
  // A null pointer would bind NULL, not an empty blob.
  put.bindNoCopy(4, packed.empty() ? static_cast<const void*>("") : packed.data(),
                 static_cast<int>(packed.size()));
  put.exec();
}

std::int64_t pragma_value(SQLite::Database& database, std::string_view name) {
  return database.execAndGet(fmt::format("PRAGMA {}", name)).getInt64();
}

}  // namespace parlor::voxel
