#include "net/proxies.hpp"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/asio/ip/network_v6.hpp>

#include "engine/quote.hpp"
#include "net/errors.hpp"

namespace parlor {

namespace ip = boost::asio::ip;

namespace {

/// An IPv6 socket reports IPv4 peers as IPv4-mapped addresses.
ip::address unmapped(const ip::address& address) {
  if (address.is_v4() || !address.to_v6().is_v4_mapped()) return address;
  return ip::make_address_v4(ip::v4_mapped, address.to_v6());
}

std::optional<ip::address> read_address(const std::string& text) {
  boost::system::error_code error;
  const ip::address address = ip::make_address(boost::trim_copy(text), error);
  return error ? std::nullopt : std::optional(unmapped(address));
}

}  // namespace

Expected<Proxies> Proxies::named(std::span<const std::string> addresses) {
  Proxies proxies;
  for (const std::string& text : addresses) {
    const auto address = read_address(text);
    if (!address) return std::unexpected(errors::bad_proxy_address(in_quotes(text)));
    proxies.trusted_.push_back(*address);
  }
  return proxies;
}

std::string Proxies::visitor(const ip::address& peer, std::string_view forwarded_for) const {
  std::vector<std::string> hops;
  boost::split(hops, forwarded_for, [](char letter) { return letter == ','; });
  // Each proxy appends its peer, so read from the end. Anything before the first untrusted hop may be forged.
  std::optional address = unmapped(peer);
  for (; address && std::ranges::count(trusted_, *address) > 0; hops.pop_back()) {
    if (hops.empty()) return {};
    address = read_address(hops.back());
  }
  if (!address) return {};
  return address->is_v4() ? address->to_string()
                          : ip::network_v6(address->to_v6(), 64).canonical().to_string();
}

}  // namespace parlor
