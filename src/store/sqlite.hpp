#pragma once

#include <SQLiteCpp/Database.h>

#include <filesystem>
#include <memory>
#include <utility>

#include "store/database.hpp"

namespace parlor {

class Sqlite final : public Database {
 public:
  explicit Sqlite(std::unique_ptr<SQLite::Database> connection) : connection_(std::move(connection)) {}
  /// It makes the file if there is none.
  explicit Sqlite(const std::filesystem::path& file);

  Rows run(Access access, const std::string& sql, std::span<const SqlParameter> parameters) override;
  void run_script(const std::string& sql) override { connection_->exec(sql); }
  void checkpoint(Log log) override {
    connection_->tryExec(log == Log::kept ? "PRAGMA wal_checkpoint" : "PRAGMA wal_checkpoint(TRUNCATE)");
  }

 private:
  void begin() override { run_script("BEGIN"); }
  void commit() override { run_script("COMMIT"); }
  void roll_back() noexcept override { connection_->tryExec("ROLLBACK"); }

  std::unique_ptr<SQLite::Database> connection_;
};

/// Locks the folder for as long as the result exists. Null if another process has locked it. SQLite's lock
/// works on every platform, and is released however the process ends.
std::unique_ptr<Database> claim_folder(const std::filesystem::path& folder);

}  // namespace parlor
