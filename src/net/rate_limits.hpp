#pragma once

#include "host/limits.hpp"
#include "net/quota.hpp"

namespace parlor {

/// The current use of each limit on visitors. Only the front loop may use the token buckets.
struct RateLimits {
  explicit RateLimits(const Limits& limits)
      : connections(limits.connections, limits.connections_per_address),
        transit(limits.transit_mb * megabyte, limits.transit_mb * megabyte / 2),
        requests(limits.requests()),
        profiles(limits.profiles()),
        uploads(limits.uploads()) {}

  Quota connections;
  /// Connections over the limit, kept only long enough to send a refusal.
  Quota overflow{limits::overflow_connections, limits::overflow_connections / 4};
  Quota transit;  ///< In bytes.
  TokenBuckets<std::string> requests;
  TokenBuckets<std::string> profiles;
  TokenBuckets<ProfileId> uploads;
  TokenBuckets<ProfileId> exports{limits::exports};
  TokenBuckets<std::string> join_tries{limits::join_tries};
  TokenBucket all_join_tries{limits::all_join_tries};
};

}  // namespace parlor
