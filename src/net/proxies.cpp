#include "net/proxies.hpp"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "engine/quote.hpp"
#include "engine/whole_number.hpp"
#include "net/errors.hpp"
#include "net/visitor_address.hpp"

namespace parlor {

namespace ip = boost::asio::ip;

namespace {

constexpr unsigned short address_bits = 128;

/// Without its scope, which would keep it from matching a range.
ip::address_v6 as_v6(const ip::address& address) {
  return address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4())
                         : ip::address_v6(address.to_v6().to_bytes());
}

std::optional<ip::address_v6> read_address(const std::string& text) {
  boost::system::error_code error;
  const ip::address address = ip::make_address(text, error);
  return error ? std::nullopt : std::optional(as_v6(address));
}

/// Some proxies add the port, as in "203.0.113.2:5555" and "[2001:db8::1]:443".
std::optional<ip::address_v6> read_hop(const std::string& hop) {
  const std::string text = boost::trim_copy(hop);
  if (text.starts_with('[')) return read_address(text.substr(1, text.find(']') - 1));
  return read_address(std::ranges::count(text, ':') == 1 ? text.substr(0, text.find(':')) : text);
}

std::optional<ip::network_v6> read_range(const std::string& text) {
  const std::size_t slash = text.find('/');
  const auto address = read_address(text.substr(0, slash));
  if (!address) return std::nullopt;
  if (slash == std::string::npos) return ip::network_v6(*address, address_bits);
  const int width = text.contains(':') ? address_bits : 32;
  const auto prefix = whole_number<std::uint8_t>(text.substr(slash + 1));
  if (!prefix || *prefix > width) return std::nullopt;
  return ip::network_v6(*address, static_cast<unsigned short>(address_bits - width + *prefix)).canonical();
}

std::string limit_key(const ip::address_v6& address) {
  return address.is_v4_mapped() ? ip::make_address_v4(ip::v4_mapped, address).to_string()
                                : ip::network_v6(address, 64).canonical().to_string();
}

}  // namespace

std::optional<std::string> visitor_address(const std::string& typed) {
  const std::string text = boost::trim_copy(typed);
  const bool is_prefix = text.contains(':') && text.ends_with("/64");
  return read_address(is_prefix ? text.substr(0, text.find('/')) : text).transform(limit_key);
}

Expected<Proxies> Proxies::named(std::span<const std::string> ranges) {
  Proxies proxies;
  for (const std::string& text : ranges) {
    const auto range = read_range(boost::trim_copy(text));
    if (!range) return std::unexpected(errors::bad_proxy_address(in_quotes(text)));
    proxies.trusted_.push_back(*range);
  }
  return proxies;
}

std::string Proxies::visitor(const ip::address& peer, std::string_view forwarded_for) const {
  const auto is_trusted = [this](const ip::address_v6& address) {
    return std::ranges::any_of(trusted_, [&](const ip::network_v6& range) {
      return ip::network_v6(address, range.prefix_length()).canonical() == range;
    });
  };
  std::vector<std::string> hops;
  boost::split(hops, forwarded_for, [](char letter) { return letter == ','; });
  // Each proxy appends its peer, so read from the end. Anything before the first untrusted hop may be forged.
  std::optional address = as_v6(peer);
  for (; address && !hops.empty() && is_trusted(*address); hops.pop_back()) address = read_hop(hops.back());
  // If every hop is trusted, the first is a visitor within a trusted range, unless it is named as a proxy
  // itself.
  if (!address || std::ranges::count(trusted_, ip::network_v6(*address, address_bits)) > 0) return {};
  return limit_key(*address);
}

}  // namespace parlor
