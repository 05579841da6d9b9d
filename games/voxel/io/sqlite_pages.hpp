#pragma once

#include <SQLiteCpp/Database.h>

#include <cstdint>
#include <fstream>
#include <unordered_map>

#include "core/bytes.hpp"

namespace parlor::voxel {

/// The size of the connection's file, and bytes from it (fewer at its end). They go through the connection,
/// because closing a second descriptor would drop the process's POSIX locks.
std::uint64_t raw_size(SQLite::Database& database);
Buffer read_raw(SQLite::Database& database, std::uint64_t offset, std::size_t size);

/// At most 8 bytes.
std::uint64_t big_endian(Bytes bytes);

/// The raw pages of an SQLite file with its write-ahead log applied, however damaged. They are a consistent
/// snapshot while the connection is in a read transaction.
class SqlitePages {
 public:
  explicit SqlitePages(SQLite::Database& database);

  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] std::uint32_t page_bytes() const { return page_bytes_; }
  /// From 1. It is short or empty where the file is cut short.
  Buffer read(std::uint32_t number);

 private:
  void index_log();
  Buffer read_log(std::uint64_t offset, std::size_t size);

  SQLite::Database& database_;
  std::uint32_t page_bytes_ = 4096;  ///< Ours, for a file that has lost its header.
  std::uint32_t count_ = 0;
  std::ifstream log_;
  Buffer log_header_;
  std::unordered_map<std::uint32_t, std::uint64_t> logged_;  ///< Where each page's last commit is in the log.
};

}  // namespace parlor::voxel
