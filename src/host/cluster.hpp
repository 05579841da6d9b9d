// This host's part as one of several nodes: renewing its membership, choosing the node for a new room, and
// asking other nodes. docs/cluster.md describes the whole.

#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "host/loop.hpp"
#include "host/secrets.hpp"
#include "store/store.hpp"

namespace parlor {

class Host;

/// It lives on the front loop.
class Cluster {
 public:
  /// Null if the node did not answer.
  using OnAnswer = std::function<void(const nlohmann::json&)>;
  /// Calls one of the routes under /api/node/.
  using Transport =
      std::function<void(NodeId, const std::string& action, const nlohmann::json& body, const OnAnswer&)>;

  struct Setup {
    std::shared_ptr<Membership> membership;
    std::string address;
    SecretHash owner_key{};
    Transport transport;
  };

  /// It joins before it returns, and throws if it cannot.
  Cluster(Host& host, Store& store, Setup setup);

  [[nodiscard]] NodeId self() const { return self_.id; }
  [[nodiscard]] const std::string& address() const { return self_.address; }
  /// What nodes know each other by.
  [[nodiscard]] const std::string& key() const { return key_; }
  /// All that are not lost, as of the last renewal. This one is among them.
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  /// Null unless it is responsive.
  [[nodiscard]] const Node* find(NodeId node) const;
  [[nodiscard]] bool is_database_away() const { return is_database_away_; }
  [[nodiscard]] bool has_owner_key(const SecretHash& key) const;
  [[nodiscard]] std::int64_t statements_sent() const;

  /// The node with the least load, to which a room is then counted. This one if no other can take it.
  NodeId place_room();
  /// The one with the least load, and then those that have not much more.
  [[nodiscard]] std::vector<NodeId> lightly_loaded() const;
  /// The least loaded besides this one.
  [[nodiscard]] std::optional<NodeId> other_node() const;
  /// One that all nodes agree on, for what is kept in one node's memory.
  [[nodiscard]] NodeId coordinator() const;

  void ask(NodeId node, const std::string& action, const nlohmann::json& body, const OnAnswer& then) const {
    transport_(node, action, body, then);
  }
  /// It does so every second by itself.
  void renew();
  /// When its last room has gone.
  void leave(const Loop::Callback& then);

 private:
  void on_timer();
  void on_renewed(std::optional<Membership::Renewal> renewal);
  void update_self();
  void update_database_state();
  [[nodiscard]] std::vector<Node> by_load() const;

  Host& host_;
  Database& database_;  ///< The store's. This thread only asks whether it waits, and ends that.
  std::shared_ptr<Membership> membership_;
  Transport transport_;
  Node self_;
  std::string key_;
  std::vector<Node> nodes_;
  TimePoint renewed_at_;
  bool is_renewing_ = false;
  bool renewal_failed_ = false;
  bool is_database_away_ = false;
  bool has_left_ = false;
  std::unique_ptr<Timer> timer_;
};

}  // namespace parlor
