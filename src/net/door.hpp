#pragma once

#include "host/limits.hpp"
#include "net/ration.hpp"

namespace parlor {

/// How much of each limit on visitors is used. The allowances are for the front loop alone.
struct Door {
  explicit Door(const Limits& limits)
      : connections(limits.connections, limits.connections_per_address),
        transit(limits.transit_mb * megabyte, limits.transit_mb * megabyte / 2),
        requests(limits.requests()),
        profiles(limits.profiles()),
        uploads(limits.uploads()) {}

  Ration connections;
  /// Connections past the limit, which are kept only to be told so.
  Ration overflow{limits::overflow_connections, limits::overflow_connections / 4};
  Ration transit;  ///< In bytes.
  Allowances<std::string> requests;
  Allowances<std::string> profiles;
  Allowances<ProfileId> uploads;
};

}  // namespace parlor
