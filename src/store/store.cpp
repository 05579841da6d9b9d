#include "store/store.hpp"

#include <sqlite3.h>

#include <utility>

#include "store/errors.hpp"
#include "store/schema.hpp"
#include "store/statement.hpp"

namespace parlor {

namespace {

namespace fs = std::filesystem;

/// Null if another process has locked the folder. SQLite's lock works on every platform, and is released
/// however the process ends.
std::unique_ptr<SQLite::Database> claim_folder(const std::filesystem::path& folder) {
  auto claim = std::make_unique<SQLite::Database>(utf8_of(folder / "parlor.lock"),
                                                  SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
  try {
    claim->exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (const SQLite::Exception& failure) {
    if (failure.getErrorCode() == SQLITE_BUSY) return nullptr;
    throw;
  }
  return claim;
}

std::unexpected<Error> folder_unusable(const fs::path& folder, const ErrorArgument& why) {
  return std::unexpected(errors::data_folder_unusable({.folder = utf8_of(folder), .cause = why}));
}

bool has_documents(const fs::path& folder) {
  return fs::is_directory(folder / Store::files_name) && !fs::is_empty(folder / Store::files_name);
}

/// `claim` is null when a host is running, which has done the migration and clean-up.
Expected<std::unique_ptr<Store>> open_folder(const fs::path& folder, std::unique_ptr<SQLite::Database> claim,
                                             const Games& games) {
  const bool alone = claim != nullptr;
  // Check before SQLite opens the file: it would delete the log of an empty database.
  const fs::path file = folder / Store::database_name;
  if ((!fs::exists(file) || fs::is_empty(file)) && has_documents(folder))
    return std::unexpected(errors::database_lost(utf8_of(folder)));

  auto space = std::make_unique<DiskSpace>(folder);
  if (alone) {
    space->clear_scratch();
    space->make_room(DiskSpace::Need::start);
  }
  auto database = std::make_unique<SQLite::Database>(
      utf8_of(file), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busy_timeout_ms);
  const int version = database->execAndGet("PRAGMA user_version").getInt();
  if (version < 0 || version > schema_version) return folder_unusable(folder, errors::data_folder_too_new());
  if (version == 0 && has_documents(folder)) return std::unexpected(errors::database_lost(utf8_of(folder)));
  if (!alone && version != schema_version) return folder_unusable(folder, errors::older_host_running());
  // A short write-ahead log is soon reused from its start, so it need not grow on a full disk.
  database->exec("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 32; PRAGMA foreign_keys = ON");
  if (alone) migrate(*database, version);

  auto store = std::make_unique<Store>(folder, std::move(claim), std::move(space), std::move(database));
  if (alone) {
    store->saves().upgrade(games);
    store->documents().recover();
    store->rooms().remove_expired();
  }
  store->documents().measure();
  return store;
}

}  // namespace

Expected<std::unique_ptr<Store>> Store::open(const fs::path& folder, const Games& games, Sharing sharing) {
  try {
    fs::create_directories(folder);
    auto claim = claim_folder(folder);
    if (!claim && sharing == Sharing::refused) return folder_unusable(folder, errors::another_host_running());
    return open_folder(folder, std::move(claim), games);
  } catch (const std::system_error& failure) {
    return folder_unusable(folder, failure.code().message());
  } catch (const SQLite::Exception& failure) {
    std::error_code unknown;
    if (fs::space(folder, unknown).available < megabyte)
      return std::unexpected(errors::disk_full(utf8_of(folder)));
    if (failure.getErrorCode() == SQLITE_NOTADB || failure.getErrorCode() == SQLITE_CORRUPT)
      return std::unexpected(errors::database_damaged(utf8_of(folder)));
    return folder_unusable(folder, errors::database_unwritable(failure.what()));
  }
}

bool Store::is_claimed(const std::filesystem::path& folder) {
  try {
    return claim_folder(folder) == nullptr;
  } catch (const SQLite::Exception&) {
    return false;
  }
}

Store::Store(const fs::path& folder, std::unique_ptr<SQLite::Database> claim,
             std::unique_ptr<DiskSpace> space, std::unique_ptr<SQLite::Database> database)
    : claim_(std::move(claim)),
      space_(std::move(space)),
      database_(std::move(database)),
      id_(database_->execAndGet("SELECT id FROM host").getString()),
      documents_(*database_, *space_, folder / files_name) {}
Store::~Store() = default;

void Store::recover_from_failed_write() {
  space_->make_room(DiskSpace::Need::failed_write);
  database_->tryExec("PRAGMA wal_checkpoint");
}

}  // namespace parlor
