#include "net/forwarding.hpp"

#include <algorithm>
#include <utility>

#include "core/mapped.hpp"
#include "net/document_storage.hpp"

namespace parlor {

namespace {

/// A request goes to the least loaded node, and from there to the one that has its world. More than that
/// happens only while rooms are moving.
constexpr int max_hops = 6;
/// nginx waits 1 s, and then takes a node that is only busy for one that is down.
constexpr std::chrono::milliseconds locate_timeout{700};

void send(Site& site, NodeId node, Request request, std::function<void(std::optional<Response>)> then) {
  const Cluster& cluster = *site.host.cluster();
  const Node* peer = cluster.find(node);
  if (peer == nullptr || request.hops >= max_hops) return then({});
  request.node_key = cluster.key();
  ++request.hops;
  const auto is_worth_waiting = [&cluster, node] { return cluster.find(node) != nullptr; };
  site.node_transport(peer->address, request, is_worth_waiting, std::move(then));
}

void try_elsewhere(const Call& call, NodeId node, const std::function<void(const Call&)>& or_here) {
  send(*call.site, node, *call.request, [call, or_here](std::optional<Response> answer) {
    answer ? call.reply(std::move(*answer)) : or_here(call);
  });
}

json body_if_ok(const Response& response) {
  return response.status == Status::ok ? json::parse(response.body) : json();
}

void ask_nodes(Site& site, const std::vector<NodeId>& nodes, const std::string& action, const json& body,
               const std::function<void(const std::vector<json>&)>& then) {
  if (nodes.empty()) return then({});
  const auto answers = std::make_shared<std::map<NodeId, json>>();
  for (const NodeId node : nodes) {
    ask_node(site, node, action, body, [=](const Response& response) {
      answers->emplace(node, body_if_ok(response));
      if (answers->size() == nodes.size()) then(mapped(nodes, [&](NodeId one) { return answers->at(one); }));
    });
  }
}

}  // namespace

void join_cluster(Site& site, Cluster::Setup setup, NodeTransport transport) {
  site.node_transport = std::move(transport);
  setup.transport = [&site](NodeId node, const std::string& action, const json& body,
                            const Cluster::OnAnswer& then) {
    ask_node(site, node, action, body, [then](const Response& response) { then(body_if_ok(response)); });
  };
  site.host.join_cluster(std::move(setup));
}

Response node_away() {
  Response response = Call::failure(Status::unavailable, refusals::node_away());
  response.retry_after = Membership::silence;
  return response;
}

void forward(const Call& call, NodeId node) {
  send(*call.site, node, *call.request,
       [call](std::optional<Response> answer) { call.reply(answer ? std::move(*answer) : node_away()); });
}

void route_home(const Call& call, Home home, const std::function<void(const Call&)>& next) {
  const Cluster* cluster = call.site->host.cluster();
  if (cluster == nullptr || home == Home::here) return next(call);
  if (home == Home::room && call.site->host.find_room(call.names[0]) != nullptr) return next(call);
  // It may be the only one that is cut off.
  if (cluster->is_database_away() && call.request->hops == 0) {
    if (const auto other = cluster->other_node()) return try_elsewhere(call, *other, next);
  }
  if (home == Home::any) return next(call);
  if (home == Home::coordinator) {
    const bool is_here = cluster->coordinator() == cluster->self() || call.request->hops > 0;
    return is_here ? next(call) : forward(call, cluster->coordinator());
  }
  call.ask_store<std::optional<Lease>>(
      [hash = hash_secret(call.names[0])](Store& store) { return store.directory().locate(hash); },
      [cluster, next](Call self, const std::optional<Lease>& lease) {
        self.room_is_lost = lease && lease->is_lost;
        lease && !lease->is_lost && lease->node != cluster->self() ? forward(self, lease->node) : next(self);
      });
}

void place(const Call& call, const std::function<void(const Call&)>& next) {
  Cluster* cluster = call.site->host.cluster();
  if (cluster == nullptr || (call.request->hops > 0 && !call.site->host.stopping())) return next(call);
  const NodeId node = cluster->place_room();
  if (node == cluster->self()) return next(call);
  // That node may have died within the last seconds. A room that it did open is left empty, and expires.
  try_elsewhere(call, node, next);
}

/// A room's node that is silent may be dead, or only cut off from the database. So nginx is sent on to the
/// next node, until it comes to that one or has tried them all.
void locate_room(Site& site, const std::string& code, const Reply& reply) {
  const Cluster* cluster = site.host.cluster();
  const Response unknown{.status = Status::not_found, .body = "Ask another node.\n"};
  if (cluster == nullptr) return reply(unknown);
  if (site.host.find_room(code) != nullptr) return reply({.node = cluster->address()});
  if (cluster->is_database_away()) return reply(unknown);

  const auto pending = std::make_shared<Reply>(reply);
  const auto answer_once = [pending](const Response& response) {
    if (const Reply first = std::exchange(*pending, nullptr)) first(response);
  };
  const std::shared_ptr<Timer> too_late = site.host.loop().timer([=] { answer_once(unknown); });
  too_late->set(site.host.loop().now() + locate_timeout);
  site.host.store().ask<std::optional<Lease>>(
      [hash = hash_secret(code)](Store& store) { return store.directory().locate(hash); },
      [=](const Expected<std::optional<Lease>>& lease) {
        too_late->set(TimePoint::max());
        if (lease && !*lease) return answer_once({.node = cluster->address()});
        const Node* node = lease ? cluster->find((*lease)->node) : nullptr;
        answer_once(node != nullptr ? Response{.node = node->address} : unknown);
      });
}

void ask_node(Site& site, NodeId node, const std::string& action, const json& body, const Reply& then) {
  Request request{.method = "POST", .path = "/api/node/" + action, .body = body.dump(), .is_from_node = true};
  const Cluster* cluster = site.host.cluster();
  if (cluster == nullptr || node == cluster->self()) return answer_api(site, std::move(request), then);
  send(site, node, std::move(request),
       [then](std::optional<Response> answer) { then(answer ? std::move(*answer) : node_away()); });
}

void ask_every_node(Site& site, const std::string& action, const json& body,
                    const std::function<void(const std::vector<json>&)>& then) {
  const Cluster* cluster = site.host.cluster();
  ask_nodes(site,
            cluster != nullptr ? mapped(cluster->nodes(), std::mem_fn(&Node::id)) : std::vector{NodeId{}},
            action, body, then);
}

void close_rooms(const Call& call, const RoomFilter& wanted, Dismissal why, Unsaved unsaved,
                 const std::function<void(const Call&)>& next) {
  json body{{"world", wanted.world}, {"why", why}, {"discards", unsaved == Unsaved::discard}};
  if (wanted.slot) body["slot"] = {wanted.slot->owner, wanted.slot->game, wanted.slot->slot};
  if (wanted.profile) body["profile"] = *wanted.profile;
  const auto close_at = [body, next](const Call& self, const std::vector<NodeId>& nodes) {
    ask_nodes(*self.site, nodes, "close", body, [self, next](const std::vector<json>& answers) {
      for (const json& answer : answers) {
        if (answer.is_null()) return self.reply(node_away());
        if (answer.at("gone") == false) return self.reply(still_unsaved());
      }
      next(self);
    });
  };
  if (call.site->host.cluster() == nullptr) return close_at(call, {NodeId{}});
  const auto find_nodes = [wanted](Store& store) {
    std::set<NodeId> nodes;
    for (const Lease& lease : store.directory().holders(wanted)) nodes.insert(lease.node);
    return std::vector(nodes.begin(), nodes.end());
  };
  call.ask_store<std::vector<NodeId>>(find_nodes, close_at);
}

void forget_profile(const Call& call, ProfileId profile, Erasure erasure, const Response& answer) {
  ask_every_node(*call.site, "forget", {{"profile", profile}, {"erases", erasure == Erasure::yes}},
                 [call, answer](const std::vector<json>& /*answers*/) { call.reply(answer); });
}

}  // namespace parlor
