// Opens an SQLite file for reading, with its write-ahead log, wherever it lies and whoever has it open.
//
// No one mode does that. A read-only connection leaves a new -wal and -shm behind, and fails where it cannot
// make them; a writable one moves a killed program's log into the file. So the mode follows from what lies
// beside the file. Whoever includes this links SQLiteCpp.

#pragma once

#include <SQLiteCpp/Database.h>
#include <sqlite3.h>

#include <filesystem>
#include <memory>
#include <string>

#include "engine/utf8_path.hpp"

namespace parlor {

namespace database_reading {

using Connection = std::unique_ptr<SQLite::Database>;

/// Null if it cannot make the files that it needs. Damage is left for the caller to find.
inline Connection with_locks(const std::filesystem::path& path, int mode) {
  constexpr int busy_timeout = 2000;
  auto database = std::make_unique<SQLite::Database>(utf8_of(path), mode, busy_timeout);
  if (mode == SQLITE_OPEN_READWRITE && sqlite3_db_readonly(database->getHandle(), "main") != 0)
    return nullptr;
  const int result = database->tryExec("PRAGMA query_only = ON; PRAGMA schema_version");
  if (result == SQLITE_CANTOPEN || result == SQLITE_READONLY || result == SQLITE_IOERR) return nullptr;
  return database;
}

/// Exclusive mode keeps the log's index in memory, in place of a -shm.
inline Connection with_private_log_index(const std::filesystem::path& path) {
#ifdef _WIN32
  constexpr auto without_locks = "win32-none";
#else
  constexpr auto without_locks = "unix-none";
#endif
  auto database = std::make_unique<SQLite::Database>(utf8_of(path), SQLITE_OPEN_READONLY, 0, without_locks);
  sqlite3_db_config(database->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  database->exec("PRAGMA locking_mode = EXCLUSIVE");
  return database;
}

inline Connection immutable(const std::filesystem::path& path) {
  const std::string name = utf8_of(path);
  std::string uri = name.starts_with('/') ? "file://" : "file:///";
  for (const char letter : name)
    uri += letter == '%' ? "%25" : letter == '?' ? "%3F" : letter == '#' ? "%23" : std::string(1, letter);
  return std::make_unique<SQLite::Database>(uri + "?immutable=1", SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
}

}  // namespace database_reading

/// It changes neither the file nor its -wal, and leaves no new file beside them. Nothing of the schema has
/// been read yet. It throws if the file cannot be opened.
inline std::unique_ptr<SQLite::Database> open_for_reading(const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  const fs::path path = fs::is_symlink(file) ? fs::canonical(file) : fs::absolute(file);
  // SQLite would delete the log of an empty file.
  if (fs::file_size(path) == 0) return database_reading::immutable(path);
  std::error_code no_log;
  const bool has_log = fs::file_size(fs::path(path) += "-wal", no_log) > 0 && !no_log;
  const bool has_index = fs::exists(fs::path(path) += "-shm");
  if (has_index || !has_log) {
    const int mode = has_index && !no_log ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
    if (auto database = database_reading::with_locks(path, mode)) return database;
  }
  return has_log ? database_reading::with_private_log_index(path) : database_reading::immutable(path);
}

}  // namespace parlor
