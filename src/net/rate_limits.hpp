#pragma once

#include "host/limits.hpp"
#include "net/quota.hpp"

namespace parlor {

/// How much of each limit on visitors is used. The allowances are for the front loop alone.
struct RateLimits {
  explicit RateLimits(const Limits& limits)
      : connections(limits.connections, limits.connections_per_address),
        transit(limits.transit_mb * megabyte, limits.transit_mb * megabyte / 2),
        requests(limits.requests()),
        profiles(limits.profiles()),
        uploads(limits.uploads()) {}

  Quota connections;
  /// Connections past the limit, which are kept only to be told so.
  Quota overflow{limits::overflow_connections, limits::overflow_connections / 4};
  Quota transit;  ///< In bytes.
  TokenBuckets<std::string> requests;
  TokenBuckets<std::string> profiles;
  TokenBuckets<ProfileId> uploads;
};

}  // namespace parlor
