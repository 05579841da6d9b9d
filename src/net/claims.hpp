#pragma once

#include <map>
#include <optional>
#include <string>

#include "host/loop.hpp"
#include "store/profiles.hpp"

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

}  // namespace parlor
