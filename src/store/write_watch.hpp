// Finds out which parts of an SQLite file have been written, by a shim over SQLite's default VFS.

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

namespace parlor {

/// Reports the writes to a database file by any connection that this process opens while it exists.
class WriteWatch {
 public:
  /// It is called on the thread that writes, and may be after the watch has gone.
  using OnWrite = std::function<void(std::int64_t offset, std::int64_t bytes)>;

  WriteWatch(const std::filesystem::path& file, OnWrite on_write);
  WriteWatch(const WriteWatch&) = delete;
  WriteWatch& operator=(const WriteWatch&) = delete;
  ~WriteWatch();

 private:
  std::string name_;
};

}  // namespace parlor
