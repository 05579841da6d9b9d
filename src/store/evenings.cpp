#include "store/evenings.hpp"

#include "store/statement.hpp"

namespace parlor {

void Evenings::put(const std::string& id, const std::string& content, std::span<const PersonId> people) {
  SQLite::Transaction transaction(database_);
  execute(database_,
          "INSERT INTO evenings (id, content) VALUES (?1, ?2) "
          "ON CONFLICT DO UPDATE SET content = ?2, saved_at = unixepoch()",
          id, content);
  for (const PersonId person : people) {
    if (execute(database_, "INSERT OR IGNORE INTO evening_people SELECT id, ? FROM profiles WHERE id = ?", id,
                person) == 0)
      continue;
    execute(database_, R"(
      DELETE FROM evening_people WHERE rowid IN (
        SELECT rowid FROM evening_people WHERE profile = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?))",
            person, kept_per_profile);
  }
  execute(database_, "DELETE FROM evenings WHERE id NOT IN (SELECT evening FROM evening_people)");
  transaction.commit();
}

/// "people" is a list of pairs, each an id and a person.
void Evenings::remove_name(PersonId person) {
  execute(database_, R"(
    UPDATE evenings SET content = json_set(content, named.path, ?2)
    FROM (SELECT evenings.id, pair.fullkey || '[1].name' AS path
          FROM evenings, json_each(content, '$.people') AS pair WHERE pair.value ->> 0 = ?1) AS named
    WHERE evenings.id = named.id)",
          person, removed_name);
}

std::optional<StoredEvening> Evenings::find(const std::string& id) {
  auto row = prepare(database_, "SELECT content, saved_at FROM evenings WHERE id = ?", id);
  if (!row.executeStep()) return std::nullopt;
  return StoredEvening{row.getColumn(0).getString(), row.getColumn(1).getInt64()};
}

std::vector<StoredEvening> Evenings::history_of(ProfileId profile) {
  std::vector<StoredEvening> all;
  auto row = prepare(database_, R"(
    SELECT content, saved_at FROM evening_people JOIN evenings ON id = evening
    WHERE profile = ? ORDER BY saved_at DESC, evenings.rowid DESC)",
                     profile);
  while (row.executeStep()) all.push_back({row.getColumn(0).getString(), row.getColumn(1).getInt64()});
  return all;
}

}  // namespace parlor
