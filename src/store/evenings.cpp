#include "store/evenings.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "core/mapped.hpp"

namespace parlor {

namespace {

StoredEvening evening_in(const Row& row) { return {row.text(0), row.number(1)}; }

}  // namespace

void Evenings::put(const std::string& id, const std::string& content, std::span<const PersonId> people) {
  Transaction transaction(database_);
  database_.execute(
      "INSERT INTO evenings (id, content) VALUES (?1, ?2) "
      "ON CONFLICT (id) DO UPDATE SET content = ?2, saved_at = unixepoch()",
      id, content);
  std::set<std::string> maybe_unused{id};
  for (const PersonId person : people) {
    if (database_.execute(
            "INSERT INTO evening_people SELECT id, ? FROM profiles WHERE id = ? ON CONFLICT DO NOTHING", id,
            person) == 0)
      continue;
    for (const Row& dropped : database_.modify(R"(
      DELETE FROM evening_people WHERE rowid IN (
        SELECT rowid FROM evening_people WHERE profile = ? ORDER BY rowid DESC LIMIT ? OFFSET ?)
      RETURNING evening)",
                                               person, no_limit, kept_per_profile))
      maybe_unused.insert(dropped.text(0));
  }
  for (const std::string& one : maybe_unused) {
    database_.execute(
        "DELETE FROM evenings WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM evening_people WHERE evening = ?1)",
        one);
  }
  transaction.commit();
}

/// "people" is a list of pairs, each an id and a person.
void Evenings::remove_name(PersonId person) {
  const std::string pair_start = fmt::format("%[{},{{%", std::to_underlying(person));
  for (const Row& row :
       database_.select("SELECT id, content FROM evenings WHERE content LIKE ?", pair_start)) {
    auto evening = nlohmann::json::parse(row.text(1));
    for (nlohmann::json& pair : evening.at("people")) {
      if (pair.at(0) == std::to_underlying(person)) pair.at(1)["name"] = removed_name;
    }
    database_.execute("UPDATE evenings SET content = ? WHERE id = ?", evening.dump(), row.text(0));
  }
}

std::optional<StoredEvening> Evenings::find(const std::string& id) {
  const Rows found = database_.select("SELECT content, saved_at FROM evenings WHERE id = ?", id);
  return found.empty() ? std::nullopt : std::optional(evening_in(found[0]));
}

std::vector<StoredEvening> Evenings::history_of(ProfileId profile) {
  return mapped(database_.select(R"(
    SELECT content, saved_at FROM evening_people JOIN evenings ON id = evening
    WHERE profile = ? ORDER BY saved_at DESC, evenings.rowid DESC)",
                                 profile),
                evening_in);
}

}  // namespace parlor
