#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "host/host.hpp"
#include "net/assets.hpp"
#include "net/http.hpp"
#include "net/origin_policy.hpp"
#include "net/rate_limits.hpp"

namespace parlor {

/// What the routes need from the server.
class ServerControl {
 public:
  virtual ~ServerControl() = default;
  /// The address to give friends; nothing while only this machine can connect.
  [[nodiscard]] virtual std::optional<std::string> shared_url() const = 0;
  virtual Expected<void> open_to_lan() = 0;
  /// Saves and stops, as Ctrl+C does.
  virtual void quit() = 0;
};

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

  [[nodiscard]] bool is_from_owner(const Request& request) const {
    return hash_secret(request.owner_key) == owner_key;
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
/// What follows "Bearer" in its authorization.
std::string bearer_token(const Request& request);
/// As JSON for a route under /api/, and otherwise as text.
Response refusal(const Request& request, Status status, const Error& error);
/// The refusal of a request that is over `rate`, which tells the client when to try again.
Response over_rate(const Request& request, const Error& error, Rate rate);

}  // namespace parlor
