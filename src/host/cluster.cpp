#include "host/cluster.hpp"

#include <algorithm>
#include <utility>

#include "host/host.hpp"
#include "host/log.hpp"

namespace parlor {

namespace {

/// Loads are compared in steps, so that the noise in them does not decide.
int load_step(const Node& node) {
  constexpr int steps = 10;
  return static_cast<int>(steps * node.load / TickLoad::limit);
}

bool takes_rooms(const Node& node) { return node.responsive && !node.draining; }

}  // namespace

Cluster::Cluster(Host& host, Store& store, Setup setup)
    : host_(host),
      database_(store.database()),
      membership_(std::move(setup.membership)),
      transport_(std::move(setup.transport)),
      self_{store.node(), std::move(setup.address), {setup.owner_key.begin(), setup.owner_key.end()}},
      key_(membership_->node_key()),
      nodes_(membership_->join(self_).nodes),
      renewed_at_(host.loop().now()),
      timer_(host.loop().timer([this] { on_timer(); })) {
  timer_->set(renewed_at_ + Membership::renewal_interval);
}

void Cluster::on_timer() {
  timer_->set(host_.loop().now() + Membership::renewal_interval);
  update_database_state();
  if (!is_renewing_) renew();
}

void Cluster::update_self() {
  self_.rooms = static_cast<int>(host_.rooms().size());
  self_.players = 0;
  for (const auto& [code, room] : host_.rooms())
    self_.players += static_cast<int>(std::ranges::count_if(room.info.members, &MemberInfo::connected));
  self_.load = host_.lowest_load();
  // It may be renewing and yet unable to store anything.
  self_.draining = host_.stopping() || database_.is_waiting();
  std::ranges::replace_if(nodes_, [this](const Node& node) { return node.id == self_.id; }, self_);
}

void Cluster::renew() {
  if (has_left_) return;
  is_renewing_ = true;
  update_self();
  host_.loop().offload(
      Loop::Pool::membership, [this, membership = membership_, self = self_]() -> Loop::Callback {
        auto renewal = attempt([&]() -> Expected<Membership::Renewal> { return membership->renew(self); });
        return [this, renewal = std::move(renewal)] {
          if (!renewal && !renewal_failed_)
            log_event(Severity::error, "renewal_failed", {{"cause", renewal.error().text()}});
          on_renewed(renewal ? std::optional(*renewal) : std::nullopt);
        };
      });
}

void Cluster::on_renewed(std::optional<Membership::Renewal> renewal) {
  is_renewing_ = false;
  const bool had_failed = std::exchange(renewal_failed_, !renewal);
  if (renewal) {
    renewed_at_ = host_.loop().now();
    nodes_ = std::move(renewal->nodes);
    update_self();
    if (had_failed || renewal->was_away) host_.verify_leases();
  }
  update_database_state();
}

void Cluster::update_database_state() {
  const bool is_away =
      renewal_failed_ || host_.loop().now() - renewed_at_ > Membership::silence || database_.is_waiting();
  if (std::exchange(is_database_away_, is_away) == is_away) return;
  log_event(is_away ? Severity::error : Severity::info, is_away ? "database_away" : "database_back");
  for (const auto& [code, room] : host_.rooms())
    host_.post_to_room(code, [is_away](Room& running) { running.note_database_away(is_away); });
}

const Node* Cluster::find(NodeId node) const {
  const auto found = std::ranges::find(nodes_, node, &Node::id);
  return found != nodes_.end() && found->responsive ? &*found : nullptr;
}

bool Cluster::has_owner_key(const SecretHash& key) const {
  return std::ranges::any_of(nodes_,
                             [&](const Node& node) { return std::ranges::equal(node.owner_key_hash, key); });
}

std::int64_t Cluster::statements_sent() const {
  return database_.statements_sent() + membership_->statements_sent();
}

std::vector<Node> Cluster::by_load() const {
  std::vector<Node> open;
  std::ranges::copy_if(nodes_, std::back_inserter(open), takes_rooms);
  std::ranges::sort(open, {}, [this](const Node& node) {
    return std::tuple(node.rooms >= host_.limits().rooms, load_step(node), node.rooms + node.players,
                      node.id != self_.id, node.id);
  });
  if (open.empty()) open.push_back(self_);
  return open;
}

NodeId Cluster::place_room() {
  const NodeId chosen = by_load().front().id;
  // Its own report comes a second later, by when a crowd could all have been sent to it.
  if (const auto node = std::ranges::find(nodes_, chosen, &Node::id); node != nodes_.end()) ++node->rooms;
  return chosen;
}

std::vector<NodeId> Cluster::lightly_loaded() const {
  const std::vector<Node> open = by_load();
  std::vector<NodeId> light{open.front().id};
  for (const Node& node : std::span(open).subspan(1)) {
    if (load_step(node) <= load_step(open.front()) + 1 && node.rooms < host_.limits().rooms)
      light.push_back(node.id);
  }
  return light;
}

std::optional<NodeId> Cluster::other_node() const {
  for (const Node& node : by_load()) {
    if (node.id != self_.id) return node.id;
  }
  return std::nullopt;
}

NodeId Cluster::coordinator() const {
  const auto first = std::ranges::find_if(nodes_, takes_rooms);
  return first != nodes_.end() ? first->id : self_.id;
}

void Cluster::leave(const Loop::Callback& then) {
  has_left_ = true;
  // What is asked from now on must not keep the program from ending.
  database_.stop_waiting();
  membership_->stop_waiting();
  host_.loop().offload(Loop::Pool::membership, [membership = membership_, self = self_.id, then] {
    // If this fails, the others find it lost.
    std::ignore = attempt([&]() -> Expected<void> {
      membership->leave(self);
      return {};
    });
    return then;
  });
}

}  // namespace parlor
