#include "store/world_links.hpp"

#include "store/statement.hpp"

namespace parlor {

namespace {

std::optional<WorldLink> link_in(SQLite::Statement row, SQLite::Database& database) {
  if (!row.executeStep()) return std::nullopt;
  WorldLink link{row.getColumn(0).getString(), row.getColumn(1).getString()};
  for (auto one = prepare(database, "SELECT profile, name FROM world_removals WHERE world = ?", link.world);
       one.executeStep();)
    link.removed[ProfileId{one.getColumn(0).getInt64()}] = one.getColumn(1).getString();
  return link;
}

}  // namespace

std::optional<WorldLink> WorldLinks::with_code(const std::string& code) {
  return link_in(prepare(database_, "SELECT code, world FROM world_links WHERE code = ?", code), database_);
}

std::optional<WorldLink> WorldLinks::of_world(const std::string& world) {
  return link_in(prepare(database_, "SELECT code, world FROM world_links WHERE world = ?", world), database_);
}

void WorldLinks::set_code(const std::string& world, const std::string& code) {
  code.empty() ? execute(database_, "DELETE FROM world_links WHERE world = ?", world)
               : execute(database_, "REPLACE INTO world_links VALUES (?, ?)", world, code);
}

void WorldLinks::set_removed(const std::string& world, const RemovedProfiles& removed) {
  SQLite::Transaction transaction(database_);
  execute(database_, "DELETE FROM world_removals WHERE world = ?", world);
  for (const auto& [profile, name] : removed) {
    // Either may have been deleted since.
    execute(database_,
            "INSERT INTO world_removals SELECT documents.id, profiles.id, ? FROM documents, profiles "
            "WHERE documents.id = ? AND profiles.id = ?",
            name, world, profile);
  }
  transaction.commit();
}

}  // namespace parlor
