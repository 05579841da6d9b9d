#pragma once

#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v6.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/error.hpp"

namespace parlor {

/// The reverse proxies whose X-Forwarded-For header is trusted.
class Proxies {
 public:
  /// Each is an address, or a range such as "172.18.0.0/16".
  static Expected<Proxies> named(std::span<const std::string> ranges);

  /// The key for per-address limits. Empty if a trusted proxy forwards no address. An IPv6 /64 counts as one
  /// address, since one client controls all of it.
  [[nodiscard]] std::string visitor(const boost::asio::ip::address& peer,
                                    std::string_view forwarded_for) const;

 private:
  /// With IPv4 addresses mapped into IPv6, as an IPv6 socket reports them.
  std::vector<boost::asio::ip::network_v6> trusted_;
};

}  // namespace parlor
