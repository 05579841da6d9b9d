#include "store/membership.hpp"

#include <fmt/format.h>

#include <utility>

namespace parlor {

namespace {

std::string ago(std::chrono::seconds time) { return fmt::format("now() - interval '{} s'", time.count()); }

}  // namespace

std::string connection_name(NodeId node) { return fmt::format("parlor node {}", std::to_underlying(node)); }

std::string Membership::own_ip_address() {
  return database_->select_one("SELECT host(inet_client_addr())").text(0);
}

/// Its sessions are ended too: one that froze in a transaction still has that one's locks.
void Membership::mark_lost(const std::string& condition, const auto&... values) {
  for (const Row& lost : database_->modify(
           "UPDATE nodes SET is_lost = 1 WHERE is_lost = 0 AND " + condition + " RETURNING id", values...)) {
    database_->select(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = ? AND usename = "
        "user",
        connection_name(NodeId{lost.number(0)}));
  }
}

Membership::Renewal Membership::join(const Node& self) {
  mark_lost("address = ?", self.address);
  return renew(self);
}

Membership::Renewal Membership::renew(const Node& self) {
  const Rows own = database_->modify(fmt::format(R"(
    INSERT INTO nodes VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
      draining = excluded.draining, rooms = excluded.rooms, players = excluded.players, load = excluded.load,
      steady_since = CASE WHEN nodes.is_lost = 1 OR nodes.renewed_at < {} THEN now() ELSE nodes.steady_since END,
      renewed_at = now(), is_lost = 0
    RETURNING steady_since = now(), steady_since < {})",
                                                 ago(silence), ago(lease_term)),
                                     self.id, self.address, self.owner_key_hash, self.draining, self.rooms,
                                     self.players, self.load);
  Renewal renewal{.was_away = own.at(0).flag(0)};
  const Rows all = database_->select(
      fmt::format("SELECT id, address, owner_key_hash, draining, rooms, players, load, renewed_at > {}, "
                  "renewed_at < {} FROM nodes WHERE is_lost = 0 ORDER BY id",
                  ago(silence), ago(lease_term)));
  for (const Row& row : all) {
    if (row.flag(8) && own.at(0).flag(1)) {
      // This node may have been paused since it renewed.
      mark_lost(
          fmt::format("id = ?1 AND renewed_at < {} AND (SELECT renewed_at FROM nodes WHERE id = ?2) > {}",
                      ago(lease_term), ago(silence)),
          row.number(0), self.id);
    }
    renewal.nodes.push_back({NodeId{row.number(0)}, row.text(1), row.blob(2), row.flag(3),
                             row.small_number(4), row.small_number(5), row.real(6), row.flag(7)});
  }
  return renewal;
}

void Membership::leave(NodeId self) { database_->execute("DELETE FROM nodes WHERE id = ?", self); }

}  // namespace parlor
