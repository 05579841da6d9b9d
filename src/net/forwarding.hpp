// How any node answers any request: one that needs a room, or something else that is in another node's
// memory, is sent on to that node. On one machine each of these does its work here.

#pragma once

#include "net/call.hpp"

namespace parlor {

/// Makes the site's host a node. `setup` needs no transport.
void join_cluster(Site& site, Cluster::Setup setup, NodeTransport transport);

Response node_away();
/// Answers with that node's answer.
void forward(const Call& call, NodeId node);
/// Calls `next` here, unless the request belongs to another node by its route's `Home`.
void route_home(const Call& call, Home home, const std::function<void(const Call&)>& next);
/// For a request that may open a room. Calls `next` here, unless a node with less load is to have it.
void place(const Call& call, const std::function<void(const Call&)>& next);
/// Answers nginx's question of which node a room's socket goes to.
void locate_room(Site& site, const std::string& code, const Reply& reply);

/// Calls a route under /api/node/, which may be this node's own.
void ask_node(Site& site, NodeId node, const std::string& action, const json& body, const Reply& then);
/// `then` is given the body of each node's answer, or null for one that failed.
void ask_every_node(Site& site, const std::string& action, const json& body,
                    const std::function<void(const std::vector<json>&)>& then);
/// Calls `next` once they have saved and gone, or else answers with a refusal.
void close_rooms(const Call& call, const RoomFilter& wanted, Dismissal why, Unsaved unsaved,
                 const std::function<void(const Call&)>& next);
/// Takes a profile that no longer exists out of every room, and then answers.
void forget_profile(const Call& call, ProfileId profile, Erasure erasure, const Response& answer);

}  // namespace parlor
