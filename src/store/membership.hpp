// Which nodes are running. Each renews its row of `nodes` every second, and the database's clock alone
// decides who has stopped.
//
// A node that has been silent for `lease_term` is marked as lost, and its rooms' leases can then be taken.
// Only a node that has itself been renewing for that long may mark one, so after an outage of the database
// all have time to come back. A lost node that renews again keeps the leases that nobody has taken.

#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "store/database.hpp"

namespace parlor {

enum class NodeId : std::int64_t {};

struct Node {
  NodeId id{};
  std::string address;  ///< Its IP address and port.
  Buffer owner_key_hash;
  bool draining = false;  ///< It takes no new rooms.
  int rooms = 0;
  int players = 0;
  double load = 0;
  bool responsive = true;  ///< It has renewed within `Membership::silence`.
};

/// The `application_name` of a node's connections.
std::string connection_name(NodeId node);

/// It has a connection of its own, so that no long write delays a renewal.
class Membership {
 public:
  static constexpr std::chrono::seconds renewal_interval{1};
  static constexpr std::chrono::seconds silence{3};
  static constexpr std::chrono::seconds lease_term{6};

  struct Renewal {
    std::vector<Node> nodes;  ///< All that are not lost, in order of id.
    bool was_away = false;  ///< So it may have lost leases.
  };

  explicit Membership(std::unique_ptr<Database> database) : database_(std::move(database)) {}

  /// The IP address by which this machine reaches the database. Empty over a Unix socket.
  std::string own_ip_address();
  /// A secret that only those who can read the database know.
  std::string node_key() { return database_->select_one("SELECT secret FROM node_key").text(0); }
  /// Marks as lost whichever node listened at its address before, and renews.
  Renewal join(const Node& self);
  Renewal renew(const Node& self);
  void leave(NodeId self);
  // Any thread may call these.
  void stop_waiting() { database_->stop_waiting(); }
  [[nodiscard]] std::int64_t statements_sent() const { return database_->statements_sent(); }

 private:
  void mark_lost(const std::string& condition, const auto&... values);

  std::unique_ptr<Database> database_;
};

}  // namespace parlor
