#include "store/profiles.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/mapped.hpp"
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

Profile profile_in(const Row& row) {
  const ProfileId id{row.number(0)};
  return Profile{id, row.text(1), row.is_null(2) ? first_avatar(id) : row.small_number(2), !row.is_null(2)};
}

std::optional<Profile> first_profile(const Rows& rows) {
  return rows.empty() ? std::nullopt : std::optional(profile_in(rows[0]));
}

/// Moves the rows of `?1` to `?2`, unless that has one with the same `key` already.
std::string move_unless_present(std::string_view table, std::string_view key) {
  return fmt::format(
      "UPDATE {0} SET profile = ?2 WHERE profile = ?1 AND ({1}) NOT IN (SELECT {1} FROM {0} WHERE profile = "
      "?2)",
      table, key);
}

}  // namespace

Profile Profiles::add(const std::string& name) {
  return first_profile(
             database_.modify(
                 "INSERT INTO profiles (name, may_expire) VALUES (?, 1) RETURNING id, name, avatar", name))
      .value();
}

void Profiles::add_credential(ProfileId profile, Bytes hash, Credential kind) {
  database_.execute("INSERT INTO tokens VALUES (?, ?, ?) ON CONFLICT DO NOTHING", hash, profile, kind);
}

std::optional<Profile> Profiles::find(Bytes hash, Credential kind) {
  return first_profile(database_.select(
      "SELECT id, name, avatar FROM tokens JOIN profiles ON id = profile WHERE hash = ? AND recovery = ?",
      hash, kind));
}

std::optional<Profile> find_profile(Database& database, ProfileId profile) {
  return first_profile(database.select("SELECT id, name, avatar FROM profiles WHERE id = ?", profile));
}

void Profiles::rename(ProfileId profile, const std::string& name, int avatar) {
  database_.execute("UPDATE profiles SET name = ?, avatar = ?, may_expire = 0 WHERE id = ?", name, avatar,
                    profile);
}

void Profiles::remove(ProfileId profile) {
  for (const Document& document : documents_.list(profile, "", "")) documents_.remove(document);
  space_.make_room(DiskSpace::Need::deletion);
  Transaction transaction(database_);
  Evenings(database_).remove_name(person_of(profile));
  database_.execute("DELETE FROM profiles WHERE id = ?", profile);
  database_.execute(
      "DELETE FROM evenings WHERE NOT EXISTS (SELECT 1 FROM evening_people WHERE evening = id)");
  database_.execute("DELETE FROM sanctions WHERE profile IS NULL AND address IS NULL");
  transaction.commit();
  // The write-ahead log still has the rows.
  database_.checkpoint(Database::Log::emptied);
}

std::int64_t Profiles::remove_unused(std::chrono::seconds age, std::span<const ProfileId> in_use) {
  // A list may not be empty, and no profile has the id 0.
  std::string spared = "0";
  for (const ProfileId profile : in_use) spared += fmt::format(", {}", std::to_underlying(profile));
  return database_.execute(fmt::format(R"(
    DELETE FROM profiles WHERE id IN (
      SELECT id FROM profiles WHERE may_expire = 1 AND created_at < unixepoch() - ? AND id NOT IN ({})
      EXCEPT SELECT owner FROM host
      EXCEPT SELECT owner FROM documents
      EXCEPT SELECT profile FROM tallies
      EXCEPT SELECT profile FROM scores
      EXCEPT SELECT profile FROM saved_seats
      EXCEPT SELECT profile FROM evening_people
      EXCEPT SELECT profile FROM tokens WHERE recovery = 1
      EXCEPT SELECT profile FROM sanctions
      EXCEPT SELECT profile FROM report_lines
      EXCEPT SELECT accused FROM reports
      EXCEPT SELECT reporter FROM reports
      EXCEPT SELECT maker FROM rooms))",
                                       spared),
                           age.count());
}

nlohmann::json Profiles::personal_data(ProfileId profile) {
  // A report tells its subject neither who made it nor what they wrote.
  constexpr std::array<std::pair<const char*, const char*>, 15> queries{{
      {"profile", "SELECT id, name, avatar, created_at FROM profiles WHERE id = ?"},
      {"tokens", "SELECT hash, recovery FROM tokens WHERE profile = ?"},
      {"tallies", "SELECT game, name, total FROM tallies WHERE profile = ?"},
      {"scores", "SELECT game, board, points, stars, details, scored_at FROM scores WHERE profile = ?"},
      {"saved_seats", "SELECT seat FROM saved_seats WHERE profile = ?"},
      {"saved_tallies", "SELECT tallies FROM saved_tallies WHERE profile = ?"},
      {"rooms", "SELECT settings, saved_at FROM rooms WHERE maker = ?"},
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
  for (const auto& [name, sql] : queries) all[name] = rows_as_json(database_.select(sql, profile));
  // The rest of a room's settings is about other people.
  for (nlohmann::json& room : all["rooms"]) {
    room["game"] = nlohmann::json::parse(room["settings"].get<std::string>()).at("game");
    room.erase("settings");
  }
  all["profile"] = nlohmann::json(all["profile"].at(0));
  return all;
}

void Profiles::merge(ProfileId from, ProfileId into) {
  if (from == into) return;
  Transaction transaction(database_);
  for (const std::string& sql : std::initializer_list<std::string>{
           R"(UPDATE documents SET replaced = 1, revision = revision + 1 WHERE id IN (
                SELECT CASE WHEN moved.saved_at >= staying.saved_at THEN staying.id ELSE moved.id END
                FROM documents AS moved JOIN documents AS staying USING (game, slot, replaced)
                WHERE moved.owner = ?1 AND staying.owner = ?2 AND slot != '' AND replaced = 0))",
           "UPDATE documents SET owner = ?2 WHERE owner = ?1",
           "UPDATE tokens SET profile = ?2 WHERE profile = ?1",
           "UPDATE scores SET profile = ?2 WHERE profile = ?1", move_unless_present("saved_seats", "save"),
           move_unless_present("saved_tallies", "save"), move_unless_present("evening_people", "evening"),
           move_unless_present("ratings", "game, mode"),
           "UPDATE sanctions SET profile = ?2 WHERE profile = ?1",
           "UPDATE reports SET accused = ?2 WHERE accused = ?1",
           "UPDATE reports SET reporter = ?2 WHERE reporter = ?1",
           "UPDATE report_lines SET profile = ?2 WHERE profile = ?1",
           "UPDATE rooms SET maker = ?2 WHERE maker = ?1",
           R"(INSERT INTO tallies SELECT ?2, game, name, total FROM tallies WHERE profile = ?1
              ON CONFLICT (profile, game, name) DO UPDATE SET total = tallies.total + excluded.total)"})
    database_.execute(sql, from, into);
  Leaderboards(database_).merge(from, into);
  database_.execute("DELETE FROM profiles WHERE id = ?", from);
  transaction.commit();
}

std::vector<Account> Profiles::accounts(int most) {
  std::vector<Account> all;
  const Rows rows = database_.select(R"(
    SELECT profiles.id, profiles.name, created_at, count(documents.id), CAST(coalesce(sum(bytes), 0) AS BIGINT) AS used_bytes
    FROM profiles LEFT JOIN documents ON owner = profiles.id AND recording = 0
    GROUP BY profiles.id ORDER BY used_bytes DESC, profiles.id DESC LIMIT ?)",
                                     most);
  for (const Row& row : rows)
    all.push_back({{ProfileId{row.number(0)}, row.text(1)}, row.number(2), {row.number(3), row.number(4)}});
  return all;
}

std::vector<Profile> Profiles::companions_of(ProfileId profile, int most) {
  const Rows rows = database_.select(R"(
    SELECT profiles.id, name, avatar FROM evening_people AS own JOIN evening_people AS theirs USING (evening)
      JOIN evenings ON evenings.id = evening JOIN profiles ON profiles.id = theirs.profile
    WHERE own.profile = ?1 AND theirs.profile != ?1
    GROUP BY profiles.id ORDER BY max(saved_at) DESC, profiles.id LIMIT ?2)",
                                     profile, most);
  return mapped(rows, profile_in);
}

std::int64_t Profiles::count() { return database_.select_one("SELECT count(*) FROM profiles").number(0); }

std::optional<Profile> Profiles::owner() {
  return first_profile(
      database_.select("SELECT profiles.id, name, avatar FROM host JOIN profiles ON profiles.id = owner"));
}

bool Profiles::owner_undecided() { return database_.select_one("SELECT owner_undecided FROM host").flag(0); }

void Profiles::set_owner(ProfileId profile) {
  database_.execute("UPDATE host SET owner = ?, owner_undecided = 0", profile);
}

std::map<std::string, Tallies> Profiles::tallies(ProfileId profile) {
  std::map<std::string, Tallies> all;
  for (const Row& row : database_.select("SELECT game, name, total FROM tallies WHERE profile = ?", profile))
    all[row.text(0)][row.text(1)] = row.number(2);
  return all;
}

}  // namespace parlor
