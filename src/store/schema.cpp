#include "store/schema.hpp"

#include <fmt/format.h>

#include <array>
#include <span>

namespace parlor {

namespace {

/// `PRAGMA user_version` counts how many of these have been run. Add to the end; never change a released one.
/// postgres_schema.cpp has the same tables.
constexpr std::array<const char*, schema_version> migrations{R"(
  CREATE TABLE profiles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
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
)",
                                                             R"(
  CREATE TABLE tokens (
    hash BLOB PRIMARY KEY,
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    recovery INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX tokens_by_profile ON tokens (profile);
  INSERT INTO tokens (hash, profile) SELECT token_hash, id FROM profiles;
  CREATE TABLE new_profiles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    created_at INTEGER NOT NULL DEFAULT (unixepoch()),
    avatar INTEGER,
    may_expire INTEGER NOT NULL DEFAULT 0
  );
  INSERT INTO sqlite_sequence SELECT 'new_profiles', seq FROM sqlite_sequence WHERE name = 'profiles';
  INSERT INTO new_profiles SELECT id, name, created_at, NULL, 0 FROM profiles;
  DROP TABLE profiles;
  ALTER TABLE new_profiles RENAME TO profiles;

  CREATE TABLE host (
    id TEXT NOT NULL,
    owner INTEGER REFERENCES profiles ON DELETE SET NULL,
    owner_undecided INTEGER NOT NULL
  );
  INSERT INTO host VALUES (lower(hex(randomblob(8))), NULL, EXISTS (SELECT 1 FROM profiles));

  ALTER TABLE documents ADD revision INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE documents ADD stale_facts INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE documents ADD slot TEXT NOT NULL DEFAULT '';
  ALTER TABLE documents ADD replaced INTEGER NOT NULL DEFAULT 0;
  UPDATE documents SET stale_facts = 1 WHERE kind = 'world';
  ALTER TABLE documents ADD played_at INTEGER NOT NULL DEFAULT 0;
  UPDATE documents SET played_at = saved_at WHERE kind = 'world' AND picture != x'';
  CREATE UNIQUE INDEX saves_by_slot ON documents (owner, game, slot) WHERE slot != '' AND replaced = 0;
  CREATE TABLE saved_seats (
    save TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    PRIMARY KEY (save, profile)
  );
  CREATE TABLE saved_tallies (
    save TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    tallies TEXT NOT NULL,
    PRIMARY KEY (save, profile)
  );
  CREATE TABLE saved_packs (
    save TEXT PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    content BLOB NOT NULL
  );
  CREATE TABLE scores (
    id INTEGER PRIMARY KEY,
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    game TEXT NOT NULL,
    board TEXT NOT NULL,
    points INTEGER NOT NULL,
    stars INTEGER NOT NULL,
    details TEXT NOT NULL,
    scored_at INTEGER NOT NULL DEFAULT (unixepoch())
  );
  CREATE INDEX scores_by_board ON scores (profile, game, board, points);

  CREATE TABLE rooms (
    code_hash BLOB PRIMARY KEY,
    maker INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    document TEXT NOT NULL,
    settings TEXT NOT NULL,
    superseded INTEGER NOT NULL DEFAULT 0,
    saved_at INTEGER NOT NULL DEFAULT (unixepoch())
  );
  CREATE TABLE world_links (
    world TEXT PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    code TEXT NOT NULL UNIQUE
  ) WITHOUT ROWID;
  CREATE TABLE world_removals (
    world TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (world, profile)
  ) WITHOUT ROWID;
  CREATE TABLE evenings (
    id TEXT PRIMARY KEY,
    content TEXT NOT NULL,
    saved_at INTEGER NOT NULL DEFAULT (unixepoch())
  );
  CREATE TABLE evening_people (
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    evening TEXT NOT NULL REFERENCES evenings ON DELETE CASCADE,
    PRIMARY KEY (profile, evening)
  );
  CREATE INDEX evening_people_by_evening ON evening_people (evening);

  CREATE TABLE ratings (
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    day INTEGER NOT NULL,
    PRIMARY KEY (profile, game, mode)
  );
  CREATE TABLE leaders (
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    game TEXT NOT NULL,
    board TEXT NOT NULL,
    period TEXT NOT NULL,
    first_day INTEGER NOT NULL,
    adds_up INTEGER NOT NULL,
    points INTEGER NOT NULL,
    kills INTEGER NOT NULL,
    replay TEXT REFERENCES documents ON DELETE SET NULL,
    replay_merit INTEGER NOT NULL,
    scored_at INTEGER NOT NULL DEFAULT (unixepoch()),
    shown INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (profile, game, board, period, first_day)
  );
  CREATE INDEX leaders_by_rank ON leaders (period, first_day, game, board, points DESC, kills DESC, scored_at);
  CREATE INDEX leaders_by_replay ON leaders (replay);
  CREATE INDEX leaders_shown ON leaders (game, board) WHERE shown = 1;

  CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    accused INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    name TEXT NOT NULL,
    address TEXT NOT NULL,
    reporter INTEGER REFERENCES profiles ON DELETE CASCADE,
    game TEXT NOT NULL,
    reason TEXT NOT NULL,
    note TEXT NOT NULL,
    figures TEXT NOT NULL,
    replay_file TEXT NOT NULL,
    created_at INTEGER NOT NULL DEFAULT (unixepoch())
  );
  CREATE TABLE report_lines (
    report INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    name TEXT NOT NULL,
    text TEXT NOT NULL
  );
  CREATE INDEX report_lines_by_report ON report_lines (report);
  CREATE TABLE sanctions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    is_ban INTEGER NOT NULL,
    profile INTEGER REFERENCES profiles ON DELETE SET NULL,
    address TEXT,
    ends_at INTEGER NOT NULL
  );
  CREATE INDEX sanctions_by_profile ON sanctions (profile);
  CREATE INDEX sanctions_by_address ON sanctions (address);

  -- The replays that are not pruned, because a leaderboard or a report leads to them.
  CREATE VIEW held_replays AS
    SELECT replay AS id FROM leaders WHERE shown = 1 AND replay IS NOT NULL
    UNION SELECT min(documents.id) FROM reports JOIN documents ON file = replay_file WHERE replay_file != '' GROUP BY file;
)"};

}  // namespace

void migrate(Database& database, int version) {
  // With foreign keys on, dropping a table to rebuild it would delete every row that refers to it.
  database.run_script("PRAGMA foreign_keys = OFF");
  // Write even when there is nothing to migrate, to detect a read-only folder at once.
  Transaction transaction(database);
  for (const char* sql : std::span(migrations).subspan(version)) database.run_script(sql);
  database.run_script(fmt::format("PRAGMA user_version = {}", schema_version));
  transaction.commit();
  database.run_script("PRAGMA foreign_keys = ON");
}

}  // namespace parlor
