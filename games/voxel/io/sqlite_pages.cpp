// The layout of the header and the log is that of https://www.sqlite.org/fileformat2.html.
//
// A read transaction keeps a writer from changing any page of the file that the log does not override. The
// writer may still restart the log, but only once all of it is in the file. So a page is taken from the log
// only if the log's header is unchanged after the page was read.

#include "voxel/io/sqlite_pages.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "engine/errors.hpp"
#include "engine/utf8_path.hpp"
#include "voxel/io/world_file.hpp"

namespace parlor::voxel {

namespace {

constexpr std::size_t log_header_bytes = 32;
constexpr std::size_t frame_header_bytes = 24;
constexpr std::uint32_t log_magic = 0x377F0682;

sqlite3_file& file_of(SQLite::Database& database) {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  if (file == nullptr || file->pMethods == nullptr) throw Exception(errors::unreadable());
  return *file;
}

std::uint32_t word_at(Bytes bytes, std::size_t offset) {
  return static_cast<std::uint32_t>(big_endian(bytes.subspan(offset, 4)));
}

bool is_page_size(std::uint64_t bytes) {
  return std::has_single_bit(bytes) && bytes >= 512 && bytes <= 65'536;
}

/// Each frame's checksum goes on from the one before.
struct LogChecksum {
  bool is_big_endian = false;
  std::array<std::uint32_t, 2> sums{};

  void add(Bytes bytes) {
    for (std::size_t word = 0; word < bytes.size() / 4; ++word) {
      const std::uint32_t value = word_at(bytes, 4 * word);
      sums[word % 2] += (is_big_endian ? value : std::byteswap(value)) + sums[1 - word % 2];
    }
  }
  [[nodiscard]] bool matches(Bytes stored) const {
    return sums == std::array{word_at(stored, 0), word_at(stored, 4)};
  }
};

}  // namespace

std::uint64_t raw_size(SQLite::Database& database) {
  sqlite3_file& file = file_of(database);
  sqlite3_int64 size = 0;
  if (file.pMethods->xFileSize(&file, &size) != SQLITE_OK) throw Exception(errors::unreadable());
  return size;
}

Buffer read_raw(SQLite::Database& database, std::uint64_t offset, std::size_t size) {
  const std::uint64_t end = raw_size(database);
  if (offset >= end) return {};
  Buffer bytes(std::min<std::uint64_t>(size, end - offset));
  sqlite3_file& file = file_of(database);
  if (file.pMethods->xRead(&file, bytes.data(), static_cast<int>(bytes.size()),
                           static_cast<sqlite3_int64>(offset)) != SQLITE_OK)
    throw Exception(errors::unreadable());
  return bytes;
}

std::uint64_t big_endian(Bytes bytes) {
  std::uint64_t value = 0;
  for (const std::uint8_t byte : bytes) value = value << 8U | byte;
  return value;
}

SqlitePages::SqlitePages(SQLite::Database& database) : database_(database) {
  if (const Buffer header = read_raw(database, 0, 18);
      header.size() == 18 && text_of(header).starts_with(WorldFile::signature)) {
    const std::uint64_t stated = big_endian(Bytes(header).last(2));
    if (const std::uint64_t bytes = stated == 1 ? 65'536 : stated; is_page_size(bytes))
      page_bytes_ = static_cast<std::uint32_t>(bytes);
  }
  count_ = static_cast<std::uint32_t>((raw_size(database) + page_bytes_ - 1) / page_bytes_);
  // SQLite holds no lock on the log, so it can be opened again. A file in memory has no name.
  const std::string name = sqlite3_db_filename(database.getHandle(), "main");
  if (!path_from_utf8(name).is_absolute()) return;
  log_.open(path_from_utf8(name + "-wal"), std::ios::binary);
  index_log();
}

Buffer SqlitePages::read_log(std::uint64_t offset, std::size_t size) {
  Buffer bytes(size);
  log_.clear();
  log_.seekg(static_cast<std::streamoff>(offset));
  return log_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)) ? bytes : Buffer();
}

void SqlitePages::index_log() {
  log_header_ = read_log(0, log_header_bytes);
  const Bytes header = log_header_;
  if (header.empty() || (word_at(header, 0) & ~1U) != log_magic || word_at(header, 8) != page_bytes_) return;
  LogChecksum checksum{.is_big_endian = word_at(header, 0) != log_magic};
  checksum.add(header.first(24));
  if (!checksum.matches(header.last(8))) return;

  std::uint32_t committed_count = count_;
  std::vector<std::pair<std::uint32_t, std::uint64_t>> uncommitted;
  for (std::uint64_t offset = log_header_bytes;; offset += frame_header_bytes + page_bytes_) {
    const Buffer whole = read_log(offset, frame_header_bytes + page_bytes_);
    const Bytes frame = whole;
    if (frame.empty() || !std::ranges::equal(frame.subspan(8, 8), header.subspan(16, 8))) break;
    checksum.add(frame.first(8));
    checksum.add(frame.subspan(frame_header_bytes));
    if (!checksum.matches(frame.subspan(16, 8))) break;
    uncommitted.emplace_back(word_at(frame, 0), offset + frame_header_bytes);
    if (word_at(frame, 4) == 0) continue;
    committed_count = word_at(frame, 4);
    for (const auto& [page, place] : std::exchange(uncommitted, {})) logged_[page] = place;
  }
  if (read_log(0, log_header_bytes) == log_header_) {
    count_ = committed_count;
  } else {
    logged_.clear();
  }
}

Buffer SqlitePages::read(std::uint32_t number) {
  if (number == 0 || number > count_) return {};
  if (const auto logged = logged_.find(number); logged != logged_.end()) {
    Buffer page = read_log(logged->second, page_bytes_);
    if (read_log(0, log_header_bytes) == log_header_) return page;
  }
  return read_raw(database_, std::uint64_t{number - 1} * page_bytes_, page_bytes_);
}

}  // namespace parlor::voxel
