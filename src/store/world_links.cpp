#include "store/world_links.hpp"

namespace parlor {

namespace {

std::optional<WorldLink> link_in(const Rows& found, Database& database) {
  if (found.empty()) return std::nullopt;
  WorldLink link{found[0].text(0), found[0].text(1)};
  for (const Row& one :
       database.select("SELECT profile, name FROM world_removals WHERE world = ?", link.world))
    link.removed[ProfileId{one.number(0)}] = one.text(1);
  return link;
}

}  // namespace

std::optional<WorldLink> WorldLinks::with_code(const std::string& code) {
  return link_in(database_.select("SELECT code, world FROM world_links WHERE code = ?", code), database_);
}

std::optional<WorldLink> WorldLinks::of_world(const std::string& world) {
  return link_in(database_.select("SELECT code, world FROM world_links WHERE world = ?", world), database_);
}

void WorldLinks::set_code(const std::string& world, const std::string& code) {
  code.empty() ? database_.execute("DELETE FROM world_links WHERE world = ?", world)
               : database_.execute(
                     "INSERT INTO world_links VALUES (?1, ?2) ON CONFLICT (world) DO UPDATE SET code = ?2",
                     world, code);
}

void WorldLinks::set_removed(const std::string& world, const RemovedProfiles& removed) {
  Transaction transaction(database_);
  database_.execute("DELETE FROM world_removals WHERE world = ?", world);
  for (const auto& [profile, name] : removed) {
    // Either may have been deleted since.
    database_.execute(
        "INSERT INTO world_removals SELECT documents.id, profiles.id, ? FROM documents, profiles "
        "WHERE documents.id = ? AND profiles.id = ?",
        name, world, profile);
  }
  transaction.commit();
}

}  // namespace parlor
