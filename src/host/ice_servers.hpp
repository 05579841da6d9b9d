#pragma once

#include <string>
#include <vector>

#include "engine/error.hpp"

namespace parlor {

/// The STUN and TURN servers that help pages to reach each other for voice. The host only names them.
struct IceServers {
  std::vector<std::string> urls;
  std::string turn_username;
  std::string turn_password;
};

/// What is wrong with a URL, by RFC 7064 and 7065. Empty if nothing is.
std::string check_ice_url(const std::string& url);
/// A browser refuses to make any connection if it is given a TURN server with no account.
Expected<void> check_turn_account(const IceServers& servers);

}  // namespace parlor
