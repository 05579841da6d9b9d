#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "host/host.hpp"
#include "net/anywhere.hpp"
#include "net/assets.hpp"
#include "net/http.hpp"
#include "net/origin_policy.hpp"
#include "net/rate_limits.hpp"

namespace parlor {

/// A visitor's request that the host's owner give them back an earlier profile.
struct Claim {
  Profile claimant;
  std::string earlier_name;
  TimePoint renewed_at;
  bool merges = true;  ///< The claimant's profile is to be merged into the earlier one.
  bool declined = false;
  std::optional<ProfileId> granted;  ///< Set when a claim that does not merge is approved.
};

/// By claimant. A claim lasts only while its page keeps renewing it.
using Claims = std::map<ProfileId, Claim>;

/// Everything that is served over HTTP.
struct Site {
  Host& host;
  ServerControl& server;
  RateLimits& rate_limits;
  OriginPolicy origins;
  SecretHash owner_key;
  std::optional<SecretHash> metrics_token;
  std::span<const Asset> assets;
  Claims claims;
  NodeTransport node_transport;
  /// Each request holds a copy, from its header until it has been answered.
  std::shared_ptr<const void> in_flight = std::make_shared<bool>();
  Anywhere anywhere{host.loop(), server, host.store().host_id()};

  [[nodiscard]] bool is_from_owner(const Request& request) const {
    const SecretHash given = hash_secret(request.owner_key);
    return given == owner_key || (host.cluster() != nullptr && host.cluster()->has_owner_key(given));
  }
  [[nodiscard]] bool has_node_key(const Request& request) const {
    return host.cluster() != nullptr && hash_secret(request.node_key) == hash_secret(host.cluster()->key());
  }
  [[nodiscard]] bool is_database_away() const {
    return host.cluster() != nullptr && host.cluster()->is_database_away();
  }
  /// Whether it comes from the internet to a host that is open only to those with a room's link, or with a
  /// profile, which they got by one.
  [[nodiscard]] bool needs_invitation(const Request& request) const {
    // Invite's port for this network faces the internet too, if the machine has a public address.
    const bool is_from_afar = request.entrance && anywhere.is_open() && !is_private_address(request.address);
    return (request.is_from_outside() || is_from_afar) && !anywhere.is_open_to_all &&
           !host.policy().is_public && !is_from_owner(request);
  }
  /// See `ServerControl::shared_url`. A node with no public URL gives the one that the request came to.
  [[nodiscard]] std::optional<std::string> shared_url(const Request& request) const {
    const auto url = server.shared_url();
    return url || host.cluster() == nullptr ? url : "http://" + request.host + "/";
  }
  /// The refusal, if the request is cross-origin or over its address's rate limit.
  [[nodiscard]] std::optional<Response> check_access(const Request& request);
  /// Replies once, now or later.
  void answer(Request request, const Reply& reply);
};

/// The routes under /api/, which docs/protocol.md lists.
void answer_api(Site& site, Request request, const Reply& reply);
/// In Prometheus's text format. docs/hosting.md lists them.
std::string write_metrics(const Host& host, const RateLimits& rate_limits);
/// The largest body allowed for a request with this header.
std::size_t body_limit(const Request& request, const Site& site);
/// The largest upload of any kind that the sender of this request may make.
std::size_t upload_limit(const Request& request, const Site& site);
/// The host's disk is full, or its data folder is at its limit.
Response no_space();
Response database_away();
/// What follows "Bearer" in its authorization.
std::string bearer_token(const Request& request);
/// As JSON for a route under /api/, and otherwise as text.
Response refusal(const Request& request, Status status, const Error& error);
/// The refusal of a request that is over `rate`, which tells the client when to try again.
Response over_rate(const Request& request, const Error& error, Rate rate);

}  // namespace parlor
