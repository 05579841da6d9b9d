#include "store/profiles.hpp"

#include <array>
#include <utility>

#include "store/evenings.hpp"
#include "store/json_rows.hpp"
#include "store/leaderboards.hpp"
#include "store/saves.hpp"

namespace parlor {

namespace {

/// The stride has no factor in common with the count, so profiles that are made in a row all differ.
int first_avatar(ProfileId profile) {
  constexpr int stride = 41;
  return static_cast<int>(std::to_underlying(profile) * stride % Profile::avatars);
}

std::optional<Profile> first_profile(SQLite::Statement row) {
  if (!row.executeStep()) return std::nullopt;
  const ProfileId id{row.getColumn(0).getInt64()};
  const bool is_introduced = !row.isColumnNull(2);
  return Profile{id, row.getColumn(1).getString(),
                 is_introduced ? row.getColumn(2).getInt() : first_avatar(id), is_introduced};
}

}  // namespace

Profile Profiles::add(const std::string& name) {
  execute(database_, "INSERT INTO profiles (name, may_expire) VALUES (?, 1)", name);
  const ProfileId id{database_.getLastInsertRowid()};
  return {id, name, first_avatar(id)};
}

void Profiles::add_credential(ProfileId profile, Bytes hash, Credential kind) {
  execute(database_, "INSERT OR IGNORE INTO tokens VALUES (?, ?, ?)", hash, profile, kind);
}

std::optional<Profile> Profiles::find(Bytes hash, Credential kind) {
  return first_profile(prepare(
      database_,
      "SELECT id, name, avatar FROM tokens JOIN profiles ON id = profile WHERE hash = ? AND recovery = ?",
      hash, kind));
}

std::optional<Profile> find_profile(SQLite::Database& database, ProfileId profile) {
  return first_profile(prepare(database, "SELECT id, name, avatar FROM profiles WHERE id = ?", profile));
}

void Profiles::rename(ProfileId profile, const std::string& name, int avatar) {
  execute(database_, "UPDATE profiles SET name = ?, avatar = ?, may_expire = 0 WHERE id = ?", name, avatar,
          profile);
}

void Profiles::remove(ProfileId profile) {
  for (const Document& document : documents_.list(profile, "", "")) documents_.remove(document);
  space_.make_room(DiskSpace::Need::deletion);
  SQLite::Transaction transaction(database_);
  Evenings(database_).remove_name(person_of(profile));
  execute(database_, "DELETE FROM profiles WHERE id = ?", profile);
  execute(database_, "DELETE FROM evenings WHERE id NOT IN (SELECT evening FROM evening_people)");
  execute(database_, "DELETE FROM sanctions WHERE profile IS NULL AND address IS NULL");
  transaction.commit();
  // The write-ahead log still has the rows.
  database_.tryExec("PRAGMA wal_checkpoint(TRUNCATE)");
}

int Profiles::remove_unused(std::chrono::seconds age, std::span<const ProfileId> in_use) {
  return execute(database_, R"(
    DELETE FROM profiles WHERE may_expire AND created_at < unixepoch() - ? AND id NOT IN (
      SELECT value FROM json_each(?)
      UNION SELECT owner FROM host WHERE owner IS NOT NULL
      UNION SELECT owner FROM documents
      UNION SELECT profile FROM tallies
      UNION SELECT profile FROM scores
      UNION SELECT profile FROM saved_seats
      UNION SELECT profile FROM evening_people
      UNION SELECT profile FROM tokens WHERE recovery
      UNION SELECT profile FROM sanctions WHERE profile IS NOT NULL
      UNION SELECT profile FROM report_lines
      UNION SELECT accused FROM reports
      UNION SELECT reporter FROM reports WHERE reporter IS NOT NULL
      UNION SELECT maker FROM rooms))",
                 static_cast<std::int64_t>(age.count()),
                 nlohmann::json(std::vector(in_use.begin(), in_use.end())).dump());
}

nlohmann::json Profiles::personal_data(ProfileId profile) {
  // A report tells its subject neither who made it nor what they wrote.
  constexpr std::array<std::pair<const char*, const char*>, 15> queries{{
      {"profile", "SELECT id, name, avatar, created_at FROM profiles WHERE id = ?"},
      {"tokens", "SELECT lower(hex(hash)) AS hash, recovery FROM tokens WHERE profile = ?"},
      {"tallies", "SELECT game, name, total FROM tallies WHERE profile = ?"},
      {"scores", "SELECT game, board, points, stars, details, scored_at FROM scores WHERE profile = ?"},
      {"saved_seats", "SELECT seat FROM saved_seats WHERE profile = ?"},
      {"saved_tallies", "SELECT tallies FROM saved_tallies WHERE profile = ?"},
      {"rooms", "SELECT settings ->> 'game' AS game, saved_at FROM rooms WHERE maker = ?"},
      {"evenings",
       "SELECT content, saved_at FROM evening_people JOIN evenings ON id = evening WHERE profile = ?"},
      {"ratings", "SELECT game, mode, rating, deviation FROM ratings WHERE profile = ?"},
      {"leaders",
       "SELECT game, board, period, points, kills, replay, scored_at FROM leaders WHERE profile = ?"},
      {"reports_made", "SELECT name, game, reason, note, created_at FROM reports WHERE reporter = ?"},
      {"reports", "SELECT name, address, game, reason, figures, created_at FROM reports WHERE accused = ?"},
      {"report_lines", "SELECT name, text FROM report_lines WHERE profile = ?"},
      {"sanctions", "SELECT is_ban, address, ends_at FROM sanctions WHERE profile = ?"},
      {"world_removals", "SELECT name FROM world_removals WHERE profile = ?"},
  }};
  nlohmann::json all;
  for (const auto& [name, sql] : queries) all[name] = rows_as_json(prepare(database_, sql, profile));
  all["profile"] = nlohmann::json(all["profile"].at(0));
  return all;
}

void Profiles::merge(ProfileId from, ProfileId into) {
  if (from == into) return;
  SQLite::Transaction transaction(database_);
  for (const char* sql : {
           R"(UPDATE documents SET replaced = 1, revision = revision + 1 WHERE id IN (
                SELECT iif(moved.saved_at >= staying.saved_at, staying.id, moved.id)
                FROM documents AS moved JOIN documents AS staying USING (game, slot, replaced)
                WHERE moved.owner = ?1 AND staying.owner = ?2 AND slot != '' AND NOT replaced))",
           "UPDATE documents SET owner = ?2 WHERE owner = ?1",
           "UPDATE tokens SET profile = ?2 WHERE profile = ?1",
           "UPDATE scores SET profile = ?2 WHERE profile = ?1",
           "UPDATE OR IGNORE saved_seats SET profile = ?2 WHERE profile = ?1",
           "UPDATE OR IGNORE saved_tallies SET profile = ?2 WHERE profile = ?1",
           "UPDATE OR IGNORE evening_people SET profile = ?2 WHERE profile = ?1",
           "UPDATE OR IGNORE ratings SET profile = ?2 WHERE profile = ?1",
           "UPDATE sanctions SET profile = ?2 WHERE profile = ?1",
           "UPDATE reports SET accused = ?2 WHERE accused = ?1",
           "UPDATE reports SET reporter = ?2 WHERE reporter = ?1",
           "UPDATE report_lines SET profile = ?2 WHERE profile = ?1",
           "UPDATE rooms SET maker = ?2 WHERE maker = ?1",
           R"(INSERT INTO tallies SELECT ?2, game, name, total FROM tallies WHERE profile = ?1
              ON CONFLICT DO UPDATE SET total = total + excluded.total)"})
    execute(database_, sql, from, into);
  Leaderboards(database_).merge(from, into);
  execute(database_, "DELETE FROM profiles WHERE id = ?", from);
  transaction.commit();
}

std::vector<Account> Profiles::accounts(int most) {
  std::vector<Account> all;
  auto row = prepare(database_, R"(
    SELECT profiles.id, profiles.name, created_at, count(documents.id), total(bytes) AS used_bytes
    FROM profiles LEFT JOIN documents ON owner = profiles.id AND NOT recording
    GROUP BY profiles.id ORDER BY used_bytes DESC, profiles.id DESC LIMIT ?)",
                     most);
  while (row.executeStep()) {
    const auto number = [&](int column) { return row.getColumn(column).getInt64(); };
    all.push_back({{ProfileId{number(0)}, row.getColumn(1).getString()}, number(2), {number(3), number(4)}});
  }
  return all;
}

std::vector<Profile> Profiles::companions_of(ProfileId profile, int most) {
  std::vector<Profile> all;
  auto row = prepare(database_, R"(
    SELECT theirs.profile FROM evening_people AS own JOIN evening_people AS theirs USING (evening)
      JOIN evenings ON evenings.id = evening
    WHERE own.profile = ?1 AND theirs.profile != ?1
    GROUP BY theirs.profile ORDER BY max(saved_at) DESC, theirs.profile LIMIT ?2)",
                     profile, most);
  while (row.executeStep()) all.push_back(find(ProfileId{row.getColumn(0).getInt64()}).value());
  return all;
}

std::int64_t Profiles::count() { return database_.execAndGet("SELECT count(*) FROM profiles").getInt64(); }

std::optional<Profile> Profiles::owner() {
  return first_profile(
      prepare(database_, "SELECT profiles.id, name, avatar FROM host JOIN profiles ON profiles.id = owner"));
}

bool Profiles::owner_undecided() {
  return database_.execAndGet("SELECT owner_undecided FROM host").getInt() != 0;
}

void Profiles::set_owner(ProfileId profile) {
  execute(database_, "UPDATE host SET owner = ?, owner_undecided = 0", profile);
}

std::map<std::string, Tallies> Profiles::tallies(ProfileId profile) {
  std::map<std::string, Tallies> all;
  auto row = prepare(database_, "SELECT game, name, total FROM tallies WHERE profile = ?", profile);
  while (row.executeStep())
    all[row.getColumn(0).getString()][row.getColumn(1).getString()] = row.getColumn(2).getInt64();
  return all;
}

}  // namespace parlor
