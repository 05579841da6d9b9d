#pragma once

#include <boost/asio/ip/address.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/error.hpp"

namespace parlor {

/// The proxies that the owner has named, whose word is taken for where a request comes from.
class Proxies {
 public:
  static Expected<Proxies> named(std::span<const std::string> addresses);

  /// What a limit for each address is counted against. It is empty for a proxy that forwards no address. An
  /// IPv6 network of 64 bits counts as one address, since whoever has one of them has them all.
  [[nodiscard]] std::string visitor(const boost::asio::ip::address& peer,
                                    std::string_view forwarded_for) const;

 private:
  std::vector<boost::asio::ip::address> trusted_;
};

}  // namespace parlor
