#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "net/way.hpp"

namespace parlor {

/// What one line of a tunnel program's output says. The programs also print links to their docs and terms.
struct TunnelNews {
  std::vector<std::string> addresses;  ///< Each is a name alone, as "https://NAME/".
  std::string approval_url;
  bool is_connected = false;  ///< Only cloudflared says so, after it has given its address.
};

TunnelNews read_tunnel_output(Way way, std::string_view line);

}  // namespace parlor
