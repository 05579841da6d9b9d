#pragma once

#include <boost/asio/ip/address.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/error.hpp"

namespace parlor {

/// The reverse proxies whose X-Forwarded-For header is trusted.
class Proxies {
 public:
  static Expected<Proxies> named(std::span<const std::string> addresses);

  /// The key for per-address limits. Empty if a trusted proxy forwards no address. An IPv6 /64 counts as one
  /// address, since one client controls all of it.
  [[nodiscard]] std::string visitor(const boost::asio::ip::address& peer,
                                    std::string_view forwarded_for) const;

 private:
  std::vector<boost::asio::ip::address> trusted_;
};

}  // namespace parlor
