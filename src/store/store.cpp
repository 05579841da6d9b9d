#include "store/store.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <utility>

#include "store/schema.hpp"
#include "store/statement.hpp"

namespace parlor {

namespace {

namespace fs = std::filesystem;

/// Null if somebody else has the folder. SQLite's lock works on every platform, and ends with the process
/// however that ends.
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

std::unexpected<Error> unusable(const fs::path& folder, std::string_view why) {
  return make_error(
      fmt::format("cannot use the data folder {}: {}. Choose another with --data.", utf8_of(folder), why));
}

bool has_documents(const fs::path& folder) {
  return fs::is_directory(folder / Store::files_name) && !fs::is_empty(folder / Store::files_name);
}

std::unexpected<Error> database_lost(const fs::path& folder) {
  return make_error(fmt::format(
      "the data folder {0} has files in {2}/, but its {1} is missing or empty. Nothing has been changed.\n"
      "To restore it, put {1} back, or start with --data naming a backup.\n"
      "With no backup, rename the folder, start Parlor, and add each world in its {2}/ with "
      "`parlor world add FILE`.",
      utf8_of(folder), Store::database_name, Store::files_name));
}

/// `claim` is null beside a running host, which has done all the upgrading and tidying.
Expected<std::unique_ptr<Store>> open_folder(const fs::path& folder, std::unique_ptr<SQLite::Database> claim,
                                             const Games& games) {
  const bool alone = claim != nullptr;
  // Before SQLite opens it, which would delete the log beside an empty database.
  const fs::path file = folder / Store::database_name;
  if ((!fs::exists(file) || fs::is_empty(file)) && has_documents(folder)) return database_lost(folder);

  auto space = std::make_unique<DiskSpace>(folder);
  if (alone) {
    space->clear_scratch();
    space->make_room(DiskSpace::Need::start);
  }
  auto database = std::make_unique<SQLite::Database>(
      utf8_of(file), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busy_timeout_ms);
  const int version = database->execAndGet("PRAGMA user_version").getInt();
  if (version < 0 || version > schema_version) return unusable(folder, "it was written by a newer Parlor");
  if (version == 0 && has_documents(folder)) return database_lost(folder);
  if (!alone && version != schema_version) return unusable(folder, "an older Parlor is running with it");
  // A short log is soon used again from its start, and then needs no more space on a full disk.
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

enum class Sharing : bool { refused, allowed };

Expected<std::unique_ptr<Store>> open_store(const fs::path& folder, const Games& games, Sharing sharing) {
  try {
    fs::create_directories(folder);
    auto claim = claim_folder(folder);
    if (!claim && sharing == Sharing::refused) return unusable(folder, "another Parlor is running with it");
    return open_folder(folder, std::move(claim), games);
  } catch (const std::system_error& failure) {
    return unusable(folder, failure.code().message());
  } catch (const SQLite::Exception& failure) {
    std::error_code unknown;
    if (fs::space(folder, unknown).available < megabyte)
      return make_error(
          fmt::format("the disk that holds {} is full. Free a few megabytes on it.", utf8_of(folder)));
    return unusable(folder, fmt::format("parlor.sqlite cannot be written ({})", failure.what()));
  }
}

}  // namespace

Expected<std::unique_ptr<Store>> Store::open(const fs::path& folder, const Games& games) {
  return open_store(folder, games, Sharing::refused);
}

Expected<std::unique_ptr<Store>> Store::open_shared(const fs::path& folder, const Games& games) {
  return open_store(folder, games, Sharing::allowed);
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
