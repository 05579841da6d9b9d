// The database is copied in one transaction, and then the files that the copy names. A file either is a
// database too, or only ever grows at its end and can be read however it is cut.
//
// The target may be a mount point, so it is written in place. The database takes its name last: a backup that
// was interrupted is not a data folder.

#include "store/backup.hpp"

#include <SQLiteCpp/Backup.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <map>

#include "engine/database_reading.hpp"
#include "engine/errors.hpp"
#include "engine/world_file.hpp"
#include "store/errors.hpp"
#include "store/sqlite.hpp"
#include "store/store.hpp"

namespace parlor {

namespace {

namespace fs = std::filesystem;

constexpr const char* database_name = Store::database_name;
constexpr const char* files_name = Store::files_name;
constexpr const char* partial_database_name = "parlor.sqlite.partial";

/// What is wrong with a source file, if anything. A failure to write the target throws instead.
using Fault = std::optional<Error>;

/// The documents that share one file.
struct StoredFile {
  std::string game;
  std::string kind;
  std::int64_t bytes = 0;
  bool recording = false;
  std::vector<std::string> documents;  ///< Descriptions, for error messages.
};

fs::path with_suffix(fs::path path, const char* suffix) { return path += suffix; }

[[noreturn]] void fail_to_write(const fs::path& path, std::string_view why) {
  throw Exception(errors::cannot_write({.path = utf8_of(path), .cause = why}));
}

/// The copy must be writable even if the source is not. Some file systems have no permissions.
void copy_permissions(const fs::path& from, const fs::path& to) {
  std::error_code unsupported;
  const fs::file_status status = fs::status(from, unsupported);
  if (unsupported) return;
  const fs::perms own =
      fs::is_directory(status) ? fs::perms::owner_all : fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(to, status.permissions() | own, unsupported);
}

/// Copies as much as can be read.
Fault copy_bytes(const fs::path& from, const fs::path& to) {
  constexpr std::size_t block_bytes = 1 << 16;
  std::error_code error;
  if (fs::status(from, error).type() == fs::file_type::not_found) return errors::stored_file_missing();
  std::ifstream source(from, std::ios::binary);
  if (!source) return errors::stored_file_unreadable();
  std::ofstream copy(to, std::ios::binary);
  for (std::string block(block_bytes, 0); source && copy;)
    copy.write(block.data(), source.read(block.data(), std::ssize(block)).gcount());
  copy.close();
  if (!copy) fail_to_write(to, std::generic_category().message(errno));
  copy_permissions(from, to);
  if (!source.eof()) return errors::stored_file_read_failed();
  return fs::file_size(to) == 0 ? Fault(errors::stored_file_empty()) : std::nullopt;
}

/// Copies a consistent snapshot of every page, damaged or not.
Fault copy_pages(const fs::path& from, const fs::path& to) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(from, error);
  if (error || size == 0) return errors::stored_file_unreadable();
  try {
    const auto source = open_for_reading(from);
    // SQLite would fill up a partial page with zeros.
    if (size % source->execAndGet("PRAGMA page_size").getUInt() != 0)
      return errors::stored_file_partial_page();
    SQLite::Database copy(utf8_of(fs::absolute(to)), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    copy.exec("PRAGMA journal_mode = OFF");
    if (SQLite::Backup(copy, *source).executeStep() != SQLITE_DONE) return errors::stored_file_busy();
  } catch (const SQLite::Exception& failure) {
    const int code = failure.getExtendedErrorCode();
    if (code == SQLITE_FULL || code == SQLITE_IOERR_WRITE || code == SQLITE_IOERR_FSYNC)
      fail_to_write(to, failure.what());
    return errors::stored_file_not_copied(failure.what());
  }
  copy_permissions(from, to);
  return std::nullopt;
}

/// If SQLite cannot copy it, the file and its log are copied as they are.
Fault copy_database(const fs::path& from, const fs::path& to) {
  const Fault fault = copy_pages(from, to);
  if (!fault) return std::nullopt;
  fs::remove(to);
  copy_bytes(with_suffix(from, "-wal"), with_suffix(to, "-wal"));
  const Fault copy_fault = copy_bytes(from, to);
  return copy_fault ? copy_fault : fault;
}

bool is_world_file(const Game& game, std::string_view kind) {
  return game.world_file_format() != nullptr && game.world_file_format()->world_file_kind() == kind;
}

Fault check_content(const Game& game, const fs::path& file) {
  for (const FileKind& kind : game.file_kinds()) {
    if (!is_world_file(game, kind.name) || !kind.validate_at) continue;
    const Errors problems = kind.validate_at(file).problems;
    if (problems.empty()) continue;
    return problems.size() > 1 ? errors::stored_file_has_problems(problems[0])
                               : errors::stored_file_damaged(problems[0]);
  }
  return std::nullopt;
}

Fault copy_stored_file(const StoredFile& file, const fs::path& from, const fs::path& to, const Games& games) {
  if (const Game* game = find_game(games, file.game); game != nullptr && is_world_file(*game, file.kind)) {
    const Fault fault = copy_database(from, to);
    return fault ? fault : check_content(*game, to);
  }
  if (Fault fault = copy_bytes(from, to)) {
    // A recording's row is inserted before its first bytes are written.
    const bool unwritten = fault->message.code == errors::stored_file_missing().message.code ||
                           fault->message.code == errors::stored_file_empty().message.code;
    return file.recording && unwritten ? std::nullopt : fault;
  }
  if (const std::uintmax_t size = fs::file_size(to); std::cmp_less(size, file.bytes))
    return errors::stored_file_truncated({.size = size, .expected = file.bytes});
  return std::nullopt;
}

/// By name. It throws if the database is damaged anywhere.
std::map<std::string, StoredFile> list_files(Database& database) {
  if (database.select_one("PRAGMA quick_check(1)").text(0) != "ok")
    throw SQLite::Exception(sqlite3_errstr(SQLITE_CORRUPT), SQLITE_CORRUPT);
  std::map<std::string, StoredFile> files;
  for (const Row& row :
       database.select("SELECT file, game, kind, bytes, recording, documents.name, profiles.name "
                       "FROM documents LEFT JOIN profiles ON profiles.id = owner WHERE file != ''")) {
    const auto text = [&](int column) { return row.text(column); };
    StoredFile& file = files[text(0)];
    file = {text(1), text(2), row.number(3), row.flag(4), std::move(file.documents)};
    file.documents.push_back(
        fmt::format("{} {:?} of {:?} ({}/{})", text(2), text(5), text(6), files_name, text(0)));
  }
  return files;
}

bool is_still_stored(const fs::path& folder, const std::string& file) {
  Sqlite source(open_for_reading(folder / database_name));
  return !source.select("SELECT 1 FROM documents WHERE file = ?", file).empty();
}

/// Copies every file, for when the database that lists them is unreadable.
Backup copy_unlisted(const fs::path& folder, const fs::path& target, const Error& why) {
  Backup backup{.problems = {why.at({places::file(database_name)})}};
  std::error_code none;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / files_name, none)) {
    if (!entry.is_regular_file() || utf8_of(entry.path()).ends_with("-shm")) continue;
    const fs::path file = files_name / entry.path().filename();
    if (const Fault fault = copy_bytes(folder / file, target / file); fault && entry.file_size() > 0)
      backup.problems.push_back(fault->at({places::file(utf8_of(file))}));
  }
  return backup;
}

Backup copy_folder(const fs::path& folder, const fs::path& target, const Games& games) {
  const fs::path partial = fs::absolute(target / partial_database_name);
  if (const Fault fault = copy_database(folder / database_name, partial))
    return copy_unlisted(folder, target, *fault);
  Sqlite copy(partial);
  std::map<std::string, StoredFile> files;
  try {
    // This needs no -shm.
    copy.run_script("PRAGMA locking_mode = EXCLUSIVE; PRAGMA foreign_keys = ON");
    files = list_files(copy);
  } catch (const SQLite::Exception& failure) {
    if (failure.getErrorCode() != SQLITE_CORRUPT) throw;
    return copy_unlisted(folder, target, errors::stored_database_damaged(failure.what()));
  }

  Backup backup;
  for (const auto& [name, file] : files) {
    const fs::path path = files_name / path_from_utf8(name);
    const Fault fault = copy_stored_file(file, folder / path, target / path, games);
    if (!fault) continue;
    if (is_still_stored(folder, name)) {
      for (const std::string& document : file.documents)
        backup.problems.push_back(fault->at({places::file(document)}));
      continue;
    }
    copy.execute("DELETE FROM documents WHERE file = ?", name);
    for (const char* suffix : {"", "-wal"}) fs::remove(with_suffix(target / path, suffix));
  }
  backup.documents = copy.select_one("SELECT count(*) FROM documents").number(0);
  return backup;
}

void remove_copy(const fs::path& target) {
  std::error_code ignored;
  fs::remove_all(target / files_name, ignored);
  for (const char* name : {partial_database_name, database_name}) {
    for (const char* suffix : {"", "-wal", "-shm"}) fs::remove(with_suffix(target / name, suffix), ignored);
  }
}

}  // namespace

std::optional<Error> copy_sqlite_file(const fs::path& from, const fs::path& to) {
  return copy_database(from, to);
}

bool is_empty_folder(const fs::path& path) {
  return fs::is_directory(path) && std::ranges::all_of(fs::directory_iterator(path), [](const auto& entry) {
           const fs::path name = entry.path().filename();
           return name == "lost+found" || name == "System Volume Information" || name == "$RECYCLE.BIN";
         });
}

Expected<Backup> back_up(const fs::path& folder, const fs::path& target, const Games& games) {
  return attempt([&]() -> Expected<Backup> {
    if (!fs::exists(folder / database_name) && !fs::is_directory(folder / files_name))
      return std::unexpected(errors::not_a_data_folder(utf8_of(folder)));
    const bool was_there = fs::exists(target);
    std::error_code error;
    if (!was_there) fs::create_directories(target, error);
    if (error) fail_to_write(target, error.message());
    // Of two backups to one target, only one makes the folder of files.
    if (!is_empty_folder(target) || !fs::create_directory(target / files_name, error)) {
      if (error) fail_to_write(target, error.message());
      return std::unexpected(errors::backup_exists(utf8_of(target)));
    }
    const fs::perms permissions = fs::status(target).permissions();

    auto backup = attempt([&]() -> Expected<Backup> {
      copy_permissions(folder, target);
      copy_permissions(folder / files_name, target / files_name);
      Backup copied = copy_folder(folder, target, games);
      for (const char* suffix : {"-wal", ""}) {
        if (const fs::path partial = with_suffix(target / partial_database_name, suffix); fs::exists(partial))
          fs::rename(partial, with_suffix(target / database_name, suffix));
      }
      return copied;
    });
    if (backup) return backup;
    remove_copy(target);
    fs::permissions(target, permissions, error);
    if (!was_there) fs::remove(target, error);
    return backup;
  });
}

}  // namespace parlor
