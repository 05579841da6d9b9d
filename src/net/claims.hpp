#pragma once

#include <map>
#include <string>

#include "host/loop.hpp"
#include "store/profile.hpp"

namespace parlor {

/// A visitor's request that the host's owner give them back an earlier profile.
struct Claim {
  Profile claimant;
  std::string earlier_name;
  TimePoint renewed_at;
  bool declined = false;
};

/// By claimant. A claim lasts only while its page keeps renewing it.
using Claims = std::map<ProfileId, Claim>;

}  // namespace parlor
