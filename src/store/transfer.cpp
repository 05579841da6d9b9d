#include "store/transfer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium.h>

#include <array>
#include <bit>
#include <fstream>

#include "core/hash.hpp"
#include "core/mapped.hpp"
#include "engine/errors.hpp"
#include "engine/utf8_path.hpp"
#include "store/database_files.hpp"
#include "store/errors.hpp"
#include "store/folder_files.hpp"
#include "store/postgres.hpp"
#include "store/schema.hpp"
#include "store/sqlite.hpp"
#include "store/store.hpp"

namespace parlor {

namespace {

namespace fs = std::filesystem;
using Stage = TransferProgress::Stage;

constexpr int rows_per_batch = 100;

struct Table {
  std::string name;
  std::vector<std::string> key;  ///< Its rows are read in this order, and these are the first of `columns`.
  std::vector<std::string> columns;
};

/// Each comes after those that it refers to. A table that is ordered by `rowid` keeps its numbers.
std::vector<Table> stored_tables(Database& sqlite) {
  std::vector<Table> tables{{"profiles", {"id"}},
                            {"host", {"id"}},
                            {"tokens", {"hash"}},
                            {"tallies", {"profile", "game", "name"}},
                            {"documents", {"rowid"}},
                            {"saved_seats", {"save", "profile"}},
                            {"saved_tallies", {"save", "profile"}},
                            {"saved_packs", {"save"}},
                            {"scores", {"id"}},
                            {"rooms", {"code_hash"}},
                            {"world_links", {"world"}},
                            {"world_removals", {"world", "profile"}},
                            {"evenings", {"rowid"}},
                            {"evening_people", {"rowid"}},
                            {"ratings", {"profile", "game", "mode"}},
                            {"leaders", {"rowid"}},
                            {"reports", {"id"}},
                            {"report_lines", {"rowid"}},
                            {"sanctions", {"id"}}};
  for (Table& table : tables) {
    table.columns = table.key;
    for (const Row& column : sqlite.select("SELECT name FROM pragma_table_info(?)", table.name)) {
      if (std::ranges::count(table.key, column.text(0)) == 0) table.columns.push_back(column.text(0));
    }
  }
  return tables;
}

/// The tables whose ids are never given out again, even after their last row has been deleted.
constexpr std::array counted_tables{"profiles", "reports", "sanctions"};

SqlParameter parameter_for(const SqlValue& value) {
  return std::visit([](const auto& one) { return SqlParameter(one); }, value);
}

void for_each_batch(Database& database, const Table& table, const std::function<void(const Rows&)>& use) {
  const std::string key = fmt::to_string(fmt::join(table.key, ", "));
  for (std::vector<SqlValue> last;;) {
    const std::string after =
        last.empty() ? "" : fmt::format("WHERE ({}) > {}", key, placeholders(1, last.size()));
    const Rows batch =
        database.run(Database::Access::read,
                     fmt::format("SELECT {} FROM {} {} ORDER BY {} LIMIT {}", fmt::join(table.columns, ", "),
                                 table.name, after, key, rows_per_batch),
                     mapped(last, parameter_for));
    if (batch.empty()) return;
    use(batch);
    last.assign(batch.back().values.begin(), batch.back().values.begin() + std::ssize(table.key));
  }
}

std::uint64_t digest_of(Bytes bytes) {
  std::array<std::uint8_t, crypto_shorthash_BYTES> digest{};
  constexpr std::array<std::uint8_t, crypto_shorthash_KEYBYTES> key{};
  crypto_shorthash(digest.data(), bytes.data(), bytes.size(), key.data());
  return std::bit_cast<std::uint64_t>(digest);
}

/// The two databases sort text differently, so it does not depend on the order of the rows.
std::uint64_t digest_of(const Rows& rows) {
  std::uint64_t sum = 0;
  for (const Row& row : rows) {
    StateHash hash;
    for (const SqlValue& value : row.values) {
      hash.add(value.index());
      if (const auto* number = std::get_if<std::int64_t>(&value)) hash.add(*number);
      if (const auto* real = std::get_if<double>(&value)) hash.add(std::bit_cast<std::uint64_t>(*real));
      if (const auto* text = std::get_if<std::string>(&value)) hash.add(digest_of(bytes_of(*text)));
      if (const auto* blob = std::get_if<Buffer>(&value)) hash.add(digest_of(*blob));
    }
    sum += hash.value();
  }
  return sum;
}

std::uint64_t digest_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  StateHash hash;
  for (std::string block(megabyte, 0); file;)
    hash.add(digest_of(bytes_of(block).first(file.read(block.data(), std::ssize(block)).gcount())));
  return hash.value();
}

void copy_tables(Database& from, Database& to, const std::vector<Table>& tables,
                 const OnProgress& on_progress) {
  to.execute("DELETE FROM host");
  for (const Table& table : tables) {
    TransferProgress progress{Stage::copying, table.name, 0,
                              from.select_one("SELECT count(*) FROM " + table.name).number(0)};
    std::uint64_t difference = 0;
    for_each_batch(from, table, [&](const Rows& batch) {
      std::vector<SqlParameter> values;
      for (const Row& row : batch)
        std::ranges::transform(row.values, std::back_inserter(values), parameter_for);
      to.run(Database::Access::write,
             fmt::format("INSERT INTO {} ({}) VALUES {}", table.name, fmt::join(table.columns, ", "),
                         placeholders(batch.size(), table.columns.size())),
             values);
      difference += digest_of(batch);
      progress.done += std::ssize(batch);
      on_progress(progress);
    });
    progress = {Stage::checking, table.name, 0, progress.total};
    for_each_batch(to, table, [&](const Rows& batch) {
      difference -= digest_of(batch);
      progress.done += std::ssize(batch);
      on_progress(progress);
    });
    if (difference != 0 || progress.done != progress.total) throw Exception(errors::copy_differs(table.name));
  }
}

/// `take` puts a document's file at a path, and returns what is wrong with it, if anything.
Backup copy_files(Database& from,
                  const std::function<std::optional<Error>(const Row&, const fs::path&)>& take,
                  const std::function<std::unique_ptr<FileStore>()>& open_target,
                  const fs::path& scratch_folder, const OnProgress& on_progress) {
  Backup result{from.select_one("SELECT count(*) FROM documents").number(0)};
  const Rows files = from.select(
      "SELECT file, min(kind), min(name), max(recording) FROM documents WHERE file != '' GROUP BY file ORDER "
      "BY file");
  TransferProgress progress{Stage::copying, "files", 0, std::ssize(files)};
  for (const Row& file : files) {
    const std::string name = file.text(0);
    const auto scratch = private_scratch_file(scratch_folder);
    if (!scratch) throw Exception(errors::disk_full(utf8_of(scratch_folder)));
    // A recording's row is inserted before its first bytes are written.
    if (const auto fault = take(file, scratch->path()); fault && !file.flag(3))
      result.problems.push_back(
          fault->at({places::file(fmt::format("{} {:?} ({})", file.text(1), file.text(2), name))}));
    if (fs::exists(scratch->path())) {
      const std::uint64_t digest = digest_of(scratch->path());
      // A new one for each file, so that it keeps no copies of the others.
      const auto target = open_target();
      target->add(name, scratch->path());
      if (digest_of(target->read(name).path) != digest) throw Exception(errors::copy_differs(name));
    }
    ++progress.done;
    on_progress(progress);
  }
  return result;
}

std::optional<Error> copy_if_there(const fs::path& from, const fs::path& to) {
  if (!fs::exists(from)) return errors::stored_file_missing();
  fs::copy_file(from, to);
  return std::nullopt;
}

std::unique_ptr<Database> open_postgres(const std::string& url) {
  auto database = connect_to_postgres(url, "parlor migrate");
  if (!database) throw Exception(database.error());
  // A large file takes a while to read from a disk.
  (*database)->run_script("SET idle_in_transaction_session_timeout = 0");
  return std::move(*database);
}

/// The folder's database at this version's schema, as a temporary copy.
std::unique_ptr<Store> open_upgraded_copy(const fs::path& folder, const ScratchFile& scratch,
                                          const Games& games) {
  const fs::path own = scratch.path().parent_path();
  if (const auto fault = copy_sqlite_file(folder / Store::database_name, scratch.path()))
    throw Exception(fault->at({places::file(Store::database_name)}));
  auto database = std::make_unique<Sqlite>(scratch.path());
  const int version = database->select_one("PRAGMA user_version").small_number(0);
  if (version < 1 || version > schema_version) {
    throw Exception(version == 0 ? errors::not_a_data_folder(utf8_of(folder))
                                 : errors::data_folder_too_new().at({places::file(utf8_of(folder))}));
  }
  migrate(*database, version);
  auto store =
      std::make_unique<Store>(Store::Backend{nullptr, std::make_unique<DiskSpace>(own), std::move(database),
                                             std::make_unique<FolderFiles>(folder / Store::files_name)});
  store->saves().upgrade(games);
  store->documents().note_interrupted_edits();
  return store;
}

void continue_numbering(Database& sqlite, Database& postgres, const std::vector<Table>& tables) {
  for (const Table& table : tables) {
    const bool is_counted = std::ranges::count(counted_tables, table.name) > 0;
    if (!is_counted && table.key[0] != "rowid" && table.name != "scores") continue;
    const Row last =
        is_counted ? sqlite.select_one("SELECT max(seq) FROM sqlite_sequence WHERE name = ?", table.name)
                   : sqlite.select_one("SELECT max(rowid) FROM " + table.name);
    postgres.select("SELECT setval(pg_get_serial_sequence(?1, ?2), greatest(?3, 1), ?3 > 0)", table.name,
                    table.key[0], last.number(0));
  }
}

Backup fill_folder(Database& from, const fs::path& folder, const fs::path& database_file,
                   const OnProgress& on_progress) {
  const fs::path scratch = DiskSpace(folder).scratch_folder();
  Sqlite to(database_file);
  migrate(to, 0);
  Transaction transaction(to);
  copy_tables(from, to, stored_tables(to), on_progress);
  for (const char* table : counted_tables) {
    to.execute("DELETE FROM sqlite_sequence WHERE name = ?", table);
    to.execute(
        "INSERT INTO sqlite_sequence VALUES (?, ?)", table,
        from.select_one("SELECT pg_sequence_last_value(pg_get_serial_sequence(?, 'id'))", table).number(0));
  }
  const auto take = [&](const Row& file, const fs::path& path) {
    return copy_if_there(DatabaseFiles(from, scratch).read(file.text(0)).path, path);
  };
  Backup result = copy_files(
      from, take, [&] { return std::make_unique<FolderFiles>(folder / Store::files_name); }, scratch,
      on_progress);
  transaction.commit();
  return result;
}

}  // namespace

Expected<Backup> copy_to_database(const fs::path& folder, const std::string& url, const Games& games,
                                  const OnProgress& on_progress) {
  return attempt([&]() -> Expected<Backup> {
    if (!fs::exists(folder / Store::database_name))
      return std::unexpected(errors::not_a_data_folder(utf8_of(folder)));
    // What a running host wrote after the copy would be lost.
    if (fs::exists(folder / "parlor.lock") && Store::is_claimed(folder))
      return std::unexpected(errors::another_host_running().at({places::file(utf8_of(folder))}));
    const auto to = open_postgres(url);
    migrate_postgres(*to);
    Transaction transaction(*to);
    // A node that starts meanwhile waits for this.
    to->run_script("LOCK TABLE host, profiles");
    if (!to->select("SELECT 1 FROM nodes WHERE renewed_at > now() - interval '10 s'").empty())
      return std::unexpected(errors::database_in_use());
    if (!to->select("SELECT 1 FROM profiles LIMIT 1").empty())
      return std::unexpected(errors::database_not_empty());

    const auto scratch = private_scratch_file(fs::temp_directory_path());
    if (!scratch) return std::unexpected(errors::disk_full(utf8_of(fs::temp_directory_path())));
    const auto source = open_upgraded_copy(folder, *scratch, games);
    const std::vector<Table> tables = stored_tables(source->database());
    copy_tables(source->database(), *to, tables, on_progress);
    continue_numbering(source->database(), *to, tables);
    const auto take = [&](const Row& file, const fs::path& path) {
      const fs::path stored = source->files().read(file.text(0)).path;
      return fs::exists(fs::path(stored) += "-wal") ? copy_sqlite_file(stored, path)
                                                    : copy_if_there(stored, path);
    };
    Backup result = copy_files(
        source->database(), take,
        [&] { return std::make_unique<DatabaseFiles>(*to, scratch->path().parent_path()); },
        scratch->path().parent_path(), on_progress);
    transaction.commit();
    return result;
  });
}

/// The database takes its name last, so a copy that was interrupted is not a data folder.
Expected<Backup> copy_to_folder(const std::string& url, const fs::path& folder,
                                const OnProgress& on_progress) {
  return attempt([&]() -> Expected<Backup> {
    if (fs::exists(folder) && !is_empty_folder(folder))
      return std::unexpected(errors::backup_exists(utf8_of(folder)));
    const auto from = open_postgres(url);
    const Transaction snapshot(*from);
    from->run_script("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
    check_postgres_version(*from);
    if (from->select("SELECT 1 FROM profiles LIMIT 1").empty())
      return std::unexpected(errors::database_has_nothing());
    if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
    fs::create_directory(folder / Store::files_name);
    const fs::path partial = folder / "parlor.sqlite.partial";
    auto result =
        attempt([&]() -> Expected<Backup> { return fill_folder(*from, folder, partial, on_progress); });
    fs::remove_all(DiskSpace(folder).scratch_folder());
    if (result) fs::rename(partial, folder / Store::database_name);
    if (!result) fs::remove_all(folder / Store::files_name);
    fs::remove(partial);
    return result;
  });
}

}  // namespace parlor
