#include "store/store.hpp"

#include <SQLiteCpp/Exception.h>
#include <sqlite3.h>

#include <random>
#include <utility>

#include "engine/utf8_path.hpp"
#include "store/database_files.hpp"
#include "store/errors.hpp"
#include "store/folder_files.hpp"
#include "store/postgres.hpp"
#include "store/schema.hpp"
#include "store/sqlite.hpp"

namespace parlor {

namespace {

namespace fs = std::filesystem;

std::unexpected<Error> folder_unusable(const fs::path& folder, const ErrorArgument& why) {
  return std::unexpected(errors::data_folder_unusable({.folder = utf8_of(folder), .cause = why}));
}

bool has_documents(const fs::path& folder) {
  return fs::is_directory(folder / Store::files_name) && !fs::is_empty(folder / Store::files_name);
}

/// `claim` is null when a host is running, which has done the migration and clean-up.
Expected<std::unique_ptr<Store>> open_folder(const fs::path& folder, std::unique_ptr<Database> claim,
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
  auto database = std::make_unique<Sqlite>(file);
  const int version = database->select_one("PRAGMA user_version").small_number(0);
  if (version < 0 || version > schema_version) return folder_unusable(folder, errors::data_folder_too_new());
  if (version == 0 && has_documents(folder)) return std::unexpected(errors::database_lost(utf8_of(folder)));
  if (!alone && version != schema_version) return folder_unusable(folder, errors::older_host_running());
  // A short write-ahead log is soon reused from its start, so it need not grow on a full disk.
  database->run_script("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 32; PRAGMA foreign_keys = ON");
  if (alone) migrate(*database, version);

  fs::create_directories(folder / Store::files_name);
  auto store =
      std::make_unique<Store>(Store::Backend{std::move(claim), std::move(space), std::move(database),
                                             std::make_unique<FolderFiles>(folder / Store::files_name)});
  if (alone) {
    store->saves().upgrade(games);
    store->documents().close_recordings();
    store->documents().note_interrupted_edits();
  }
  store->documents().measure();
  return store;
}

/// The first numbered folder that no other node on this machine is using.
Store::Backend claim_node_folder(const fs::path& folder) {
  for (int number = 1;; ++number) {
    const fs::path own = folder / "nodes" / std::to_string(number);
    fs::create_directories(own);
    fs::permissions(own, fs::perms::owner_all);
    if (auto claim = claim_folder(own)) return {std::move(claim), std::make_unique<DiskSpace>(own)};
  }
}

NodeId new_node_id() {
  // A page reads it as a JavaScript number.
  constexpr std::int64_t most = std::int64_t{1} << 48;
  std::random_device random;
  return NodeId{std::uniform_int_distribution<std::int64_t>(1, most)(random)};
}

}  // namespace

Expected<std::unique_ptr<Store>> Store::connect(const std::string& url, const fs::path& folder) {
  const NodeId node = new_node_id();
  auto database = connect_to_postgres(url, connection_name(node));
  if (!database) return std::unexpected(database.error());
  auto backend = attempt([&]() -> Expected<Backend> { return claim_node_folder(folder); });
  if (!backend) return folder_unusable(folder, backend.error());
  backend->space->clear_scratch();
  backend->node = node;
  backend->database = std::move(*database);
  backend->files = std::make_unique<DatabaseFiles>(*backend->database, backend->space->scratch_folder());
  auto store = attempt([&]() -> Expected<std::unique_ptr<Store>> {
    migrate_postgres(*backend->database);
    auto opened = std::make_unique<Store>(std::move(*backend));
    opened->documents().measure();
    return opened;
  });
  if (!store) return std::unexpected(errors::database_unusable(store.error()));
  return store;
}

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

Store::Store(Backend backend)
    : backend_(std::move(backend)), id_(database().select_one("SELECT id FROM host").text(0)) {}

void Store::recover_from_failed_write() {
  space().make_room(DiskSpace::Need::failed_write);
  database().checkpoint(Database::Log::kept);
}

}  // namespace parlor
