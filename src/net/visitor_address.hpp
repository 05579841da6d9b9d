// Apart from proxies.hpp, so that the routes need not compile Asio.

#pragma once

#include <optional>
#include <string>

namespace parlor {

/// A typed IP address, or an IPv6 /64, as `Request::address` would have it. Nothing if it is neither.
std::optional<std::string> visitor_address(const std::string& typed);

}  // namespace parlor
