#include "store/store.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "store/statement.hpp"

namespace parlor {

namespace {

/// `PRAGMA user_version` counts how many of these have been run. Add to the end; never change a released one.
constexpr std::array migrations{R"(
  CREATE TABLE profiles (
    id INTEGER PRIMARY KEY,
    token_hash BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    created_at INTEGER NOT NULL DEFAULT (unixepoch())
  );
  CREATE TABLE tallies (
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    total INTEGER NOT NULL,
    PRIMARY KEY (profile, game, name)
  );
  CREATE TABLE documents (
    id TEXT PRIMARY KEY,
    owner INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL DEFAULT '',
    facts TEXT NOT NULL DEFAULT '{}',
    bytes INTEGER NOT NULL DEFAULT 0,
    kept INTEGER NOT NULL DEFAULT 1,
    recording INTEGER NOT NULL DEFAULT 0,
    saved_at INTEGER NOT NULL DEFAULT (unixepoch()),
    file TEXT NOT NULL DEFAULT '',
    picture BLOB NOT NULL DEFAULT x'',
    content BLOB NOT NULL DEFAULT x''
  );
  CREATE INDEX documents_by_owner ON documents (owner, game, kind, name);
  CREATE INDEX documents_by_file ON documents (file);
)"};

constexpr int busy_timeout_ms = 2000;

std::string utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace

OrProblem<std::unique_ptr<Store>> Store::open(const std::filesystem::path& folder) {
  const auto unusable = [&](std::string_view why) {
    return problem(
        fmt::format("cannot use the data folder {}: {}. Choose another with --data.", utf8(folder), why));
  };
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return unusable(error.message());

  try {
    auto database = std::make_unique<SQLite::Database>(
        utf8(folder / "parlor.sqlite"), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busy_timeout_ms);
    const auto version = static_cast<std::size_t>(database->execAndGet("PRAGMA user_version").getUInt());
    if (version > migrations.size()) return unusable("it was written by a newer Parlor");
    database->exec("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON");
    // This writes even when there is nothing to migrate, so a read-only folder is found out now.
    SQLite::Transaction transaction(*database);
    for (const char* sql : std::span(migrations).subspan(version)) database->exec(sql);
    database->exec(fmt::format("PRAGMA user_version = {}", migrations.size()));
    transaction.commit();
    return std::make_unique<Store>(std::move(database), folder / "documents");
  } catch (const std::system_error& failure) {
    return unusable(failure.code().message());
  } catch (const SQLite::Exception& failure) {
    return unusable(fmt::format("parlor.sqlite cannot be written ({})", failure.what()));
  }
}

Store::Store(std::unique_ptr<SQLite::Database> database, const std::filesystem::path& files)
    : database_(std::move(database)), documents_(*database_, files) {}
Store::~Store() = default;

Profile Store::add_profile(Bytes token_hash, const std::string& name) {
  prepare(*database_, "INSERT INTO profiles (token_hash, name) VALUES (?, ?)", token_hash, name).exec();
  return {ProfileId{database_->getLastInsertRowid()}, name};
}

std::optional<Profile> Store::find_profile(Bytes token_hash) {
  auto row = prepare(*database_, "SELECT id, name FROM profiles WHERE token_hash = ?", token_hash);
  if (!row.executeStep()) return std::nullopt;
  return Profile{ProfileId{row.getColumn(0).getInt64()}, row.getColumn(1).getString()};
}

void Store::rename_profile(ProfileId profile, const std::string& name) {
  prepare(*database_, "UPDATE profiles SET name = ? WHERE id = ?", name, profile).exec();
}

void Store::add_tallies(ProfileId profile, const std::string& game, const Tallies& tallies) {
  SQLite::Transaction transaction(*database_);
  for (const auto& [name, amount] : tallies) {
    prepare(
        *database_,
        "INSERT INTO tallies VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET total = total + excluded.total",
        profile, game, name, amount)
        .exec();
  }
  transaction.commit();
}

std::map<std::string, Tallies> Store::tallies(ProfileId profile) {
  std::map<std::string, Tallies> all;
  auto row = prepare(*database_, "SELECT game, name, total FROM tallies WHERE profile = ?", profile);
  while (row.executeStep())
    all[row.getColumn(0).getString()][row.getColumn(1).getString()] = row.getColumn(2).getInt64();
  return all;
}

}  // namespace parlor
