#include "store/profiles.hpp"

#include <utility>

#include "store/statement.hpp"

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
  execute(database_, "INSERT INTO profiles (name) VALUES (?)", name);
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

std::optional<Profile> Profiles::find(ProfileId profile) {
  return first_profile(prepare(database_, "SELECT id, name, avatar FROM profiles WHERE id = ?", profile));
}

void Profiles::rename(ProfileId profile, const std::string& name, int avatar) {
  execute(database_, "UPDATE profiles SET name = ?, avatar = ? WHERE id = ?", name, avatar, profile);
}

void Profiles::remove(ProfileId profile) {
  for (const Document& document : documents_.list(profile, "", "")) documents_.remove(document);
  space_.make_room(DiskSpace::Need::deletion);
  execute(database_, "DELETE FROM profiles WHERE id = ?", profile);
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
           "UPDATE rooms SET maker = ?2 WHERE maker = ?1",
           R"(INSERT INTO tallies SELECT ?2, game, name, total FROM tallies WHERE profile = ?1
              ON CONFLICT DO UPDATE SET total = total + excluded.total)"})
    execute(database_, sql, from, into);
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
