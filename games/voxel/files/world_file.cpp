#include "voxel/files/world_file.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <lz4.h>
#include <sqlite3.h>

#include <cstring>
#include <stdexcept>

#include "voxel/files/folder.hpp"
#include "voxel/files/world_info.hpp"
#include "voxel/rules/data.hpp"

namespace parlor::voxel {

namespace {

/// "CYBW".
constexpr int application_id = 0x43594257;
constexpr int file_version = 1;
constexpr int busy_timeout_ms = 2000;
constexpr int largest_record = 2 + 2 * 0xFFFF + 2 * chunk_volume;
/// Ours takes under a hundred. SQLite is slow to load one of many thousands of tables.
constexpr int most_steps_for_schema = 1000;
constexpr int longest_statement = 1000;

constexpr std::array tables{
    "CREATE TABLE world (id INTEGER PRIMARY KEY, info TEXT NOT NULL)",
    "CREATE TABLE blocks (number INTEGER PRIMARY KEY, name TEXT NOT NULL)",
    "CREATE TABLE chunks (x INTEGER NOT NULL, z INTEGER NOT NULL, y INTEGER NOT NULL, blocks BLOB NOT NULL, "
    "PRIMARY KEY (x, z, y))"};

std::unique_ptr<SQLite::Database> in_memory() {
  return std::make_unique<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE);
}

std::unique_ptr<SQLite::Database> on_disk(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path)) throw std::runtime_error("there is no such file");
  return std::make_unique<SQLite::Database>(utf8_of(std::filesystem::absolute(path)), SQLite::OPEN_READWRITE,
                                            busy_timeout_ms);
}

Buffer serialize(SQLite::Database& database) {
  sqlite3_int64 size = 0;
  const std::unique_ptr<std::uint8_t, decltype(&sqlite3_free)> content(
      sqlite3_serialize(database.getHandle(), "main", &size, 0), sqlite3_free);
  if (!content) throw std::runtime_error("it cannot be read as a world");
  return {content.get(), content.get() + size};
}

/// Nothing if it is far too long to be ours.
std::vector<std::string> schema_of(SQLite::Database& database) {
  std::vector<std::string> schema;
  sqlite3_progress_handler(
      database.getHandle(), most_steps_for_schema, [](void* /*context*/) { return 1; }, nullptr);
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

/// Nothing is read from a file unless its schema is ours to the letter, since a view or a trigger would run.
void check_format(SQLite::Database& database) {
  if (database.execAndGet("PRAGMA application_id").getInt() != application_id)
    throw std::runtime_error("it is not a world");
  if (database.execAndGet("PRAGMA user_version").getInt() > file_version)
    throw std::runtime_error("it is a world from a newer version of Parlor; update Parlor to open it");
  if (!std::ranges::is_permutation(schema_of(database), tables))
    throw std::runtime_error("its tables are not those of a world");
}

void bind_position(SQLite::Statement& statement, ChunkPos at) {
  statement.bind(1, at.x);
  statement.bind(2, at.z);
  statement.bind(3, at.y);
}

Buffer pack(const Chunk& chunk, std::span<const std::uint16_t> numbers) {
  std::vector<std::uint16_t> record{static_cast<std::uint16_t>(chunk.palette().size())};
  for (const BlockId block : chunk.palette()) record.push_back(numbers[index(block)]);
  const auto* words = reinterpret_cast<const char*>(chunk.words().data());
  std::string plain(reinterpret_cast<const char*>(record.data()), 2 * record.size());
  plain.append(words, words + 8 * chunk.words().size());
  const auto size = static_cast<int>(plain.size());
  Buffer packed(LZ4_compressBound(size));
  packed.resize(LZ4_compress_default(plain.data(), reinterpret_cast<char*>(packed.data()), size,
                                     static_cast<int>(packed.size())));
  return packed;
}

std::optional<Chunk> unpack(const SQLite::Column& packed, std::span<const BlockId> by_number) {
  static thread_local std::vector<std::uint16_t> record(largest_record / 2);
  const auto* source = static_cast<const char*>(packed.getBlob());
  const int size =
      LZ4_decompress_safe(source, reinterpret_cast<char*>(record.data()), packed.getBytes(), largest_record);
  const std::size_t count = record[0];
  std::vector<std::uint64_t> words(Chunk::words_for(count));
  if (count > by_number.size() || std::cmp_not_equal(size, 2 + 2 * count + 8 * words.size()))
    return std::nullopt;
  std::vector<BlockId> palette;
  for (const std::uint16_t number : std::span(record).subspan(1, count)) {
    if (number >= by_number.size()) return std::nullopt;
    palette.push_back(by_number[number]);
  }
  if (!words.empty()) std::memcpy(words.data(), &record[1 + count], 8 * words.size());
  return Chunk::from_parts(std::move(palette), std::move(words));
}

}  // namespace

WorldFile::WorldFile(const WorldInfo& info) : database_(in_memory()) {
  database_->exec(
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, file_version));
  for (const char* table : tables) database_->exec(table);
  add_new_names();
  save(info, {});
}

WorldFile::WorldFile(std::unique_ptr<SQLite::Database> database) : database_(std::move(database)) {
  check_format(*database_);
  read_names();
  SQLite::Statement row(*database_, "SELECT info FROM world WHERE id = 1");
  info_ = info_from_json(row.executeStep() ? row.getColumn(0).getString() : "");
}

WorldFile WorldFile::open(const std::filesystem::path& path) {
  WorldFile file(on_disk(path));
  file.database_->exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
  file.add_new_names();
  return file;
}

WorldFile WorldFile::from_bytes(Bytes content) {
  constexpr std::size_t header_bytes = 100;
  if (content.size() < header_bytes || !text_of(content).starts_with(signature))
    throw std::runtime_error("it is not a world");
  auto database = in_memory();
  sqlite3_db_config(database->getHandle(), SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  sqlite3_limit(database->getHandle(), SQLITE_LIMIT_SQL_LENGTH, longest_statement);
  sqlite3_limit(database->getHandle(), SQLITE_LIMIT_LENGTH, 2 * largest_record);
  database->exec("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON");
  auto* copy = static_cast<std::uint8_t*>(sqlite3_malloc64(content.size()));
  if (copy == nullptr) throw std::bad_alloc();
  std::ranges::copy(content, copy);
  // These say that it has a write-ahead log, which a database in memory cannot.
  copy[18] = copy[19] = 1;
  sqlite3_deserialize(database->getHandle(), "main", copy, std::ssize(content), std::ssize(content),
                      SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY);
  return WorldFile(std::move(database));
}

WorldFile WorldFile::snapshot(const std::filesystem::path& path) {
  WorldFile file = from_bytes(serialize(*on_disk(path)));
  file.spares_damage_ = true;
  return file;
}

WorldFile::WorldFile(WorldFile&& other) noexcept = default;
WorldFile::~WorldFile() = default;

void WorldFile::read_names() {
  for (SQLite::Statement row(*database_, "SELECT number, name FROM blocks ORDER BY number");
       row.executeStep();) {
    const std::string name = row.getColumn(1).getString();
    const auto block = all_blocks().find(name);
    if (!block)
      throw std::runtime_error(
          fmt::format("it has a block, {:?}, that only a newer Parlor knows", name.substr(0, 60)));
    if (std::cmp_not_equal(row.getColumn(0).getInt64(), by_number_.size()) ||
        std::ranges::count(by_number_, *block) > 0)
      throw std::runtime_error("its list of blocks is damaged");
    by_number_.push_back(*block);
  }
}

void WorldFile::add_new_names() {
  SQLite::Transaction transaction(*database_);
  SQLite::Statement insert(*database_, "INSERT INTO blocks VALUES (?, ?)");
  for (const Block& block : all_blocks().all) {
    const auto id = static_cast<BlockId>(numbers_.size());
    numbers_.push_back(static_cast<std::uint16_t>(std::ranges::find(by_number_, id) - by_number_.begin()));
    if (numbers_.back() < by_number_.size()) continue;
    by_number_.push_back(id);
    insert.bind(1, numbers_.back());
    insert.bind(2, block.name);
    insert.exec();
    insert.reset();
  }
  transaction.commit();
}

std::vector<ChunkPos> WorldFile::positions() {
  std::vector<ChunkPos> all;
  for (SQLite::Statement row(*database_, "SELECT x, y, z FROM chunks ORDER BY x, z, y"); row.executeStep();) {
    all.push_back({row.getColumn(0).getInt(), row.getColumn(1).getInt(), row.getColumn(2).getInt()});
    if (!in_world(all.back())) throw std::runtime_error("it has a chunk outside the world");
    if (all.size() > most_chunks)
      throw std::runtime_error(fmt::format("it has more than {} chunks", most_chunks));
  }
  return all;
}

Chunk WorldFile::load(ChunkPos at) {
  SQLite::Statement row(*database_, "SELECT blocks FROM chunks WHERE x = ? AND z = ? AND y = ?");
  bind_position(row, at);
  auto chunk = row.executeStep() ? unpack(row.getColumn(0), by_number_) : std::nullopt;
  if (!chunk && spares_damage_) {
    damaged_.push_back(at);
    return {};
  }
  if (!chunk) throw std::runtime_error(fmt::format("the chunk at {}, {}, {} is damaged", at.x, at.y, at.z));
  return std::move(*chunk);
}

void WorldFile::save(const WorldInfo& info, const PlacedChunks& chunks) {
  SQLite::Transaction transaction(*database_);
  SQLite::Statement describe(*database_, "REPLACE INTO world VALUES (1, ?)");
  describe.bind(1, info_to_json(info));
  describe.exec();
  SQLite::Statement put(*database_, "REPLACE INTO chunks VALUES (?, ?, ?, ?)");
  for (auto [at, chunk] : chunks) {
    if (chunk.bits() > 0) chunk.compact();
    const Buffer packed = pack(chunk, numbers_);
    bind_position(put, at);
    put.bind(4, packed.data(), static_cast<int>(packed.size()));
    put.exec();
    put.reset();
  }
  transaction.commit();
  info_ = info;
}

Buffer WorldFile::bytes() { return serialize(*database_); }

WorldFile WorldFile::copy(std::string name) {
  WorldInfo renamed = info_;
  renamed.name = std::move(name);
  WorldFile fresh(renamed);
  PlacedChunks batch;
  for (const ChunkPos at : positions()) {
    batch.emplace_back(at, load(at));
    if (batch.size() == batch_chunks) fresh.save(renamed, std::exchange(batch, {}));
  }
  fresh.save(renamed, batch);
  return fresh;
}

}  // namespace parlor::voxel
