#include "net/origin_policy.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "engine/whole_number.hpp"
#include "net/errors.hpp"

namespace parlor {

namespace {

/// The `host:port` of a URL, as a browser writes it: in lower case, and without a default port.
std::string authority_of(std::string_view url) {
  if (const auto scheme = url.find("://"); scheme != std::string_view::npos) url.remove_prefix(scheme + 3);
  url = url.substr(0, url.find('/'));
  if (url.ends_with(":80") || url.ends_with(":443")) url = url.substr(0, url.rfind(':'));
  return boost::to_lower_copy(std::string(url));
}

std::string without_port(const std::string& authority) { return authority.substr(0, authority.find(':')); }

bool is_address(const std::string& name) {
  return name.starts_with('[') ||
         std::ranges::all_of(name, [](char c) { return c == '.' || (c >= '0' && c <= '9'); });
}

}  // namespace

Expected<void> check_public_url(std::string_view url) {
  if (!url.starts_with("http://") && !url.starts_with("https://"))
    return std::unexpected(errors::url_lacks_scheme());
  const std::string authority = authority_of(url);
  if (std::ranges::any_of(authority, [](unsigned char byte) { return byte > '~' || byte == '%'; }))
    return std::unexpected(errors::name_not_ascii());
  if (authority.empty() || authority.starts_with(':') ||
      authority.find_first_of("@ \\") != std::string::npos ||
      url.find_first_of("?#") != std::string_view::npos)
    return std::unexpected(errors::bad_public_url());
  const std::size_t colon = authority.ends_with(']') ? std::string::npos : authority.rfind(':');
  if (colon != std::string::npos && whole_number<std::uint16_t>(authority.substr(colon + 1)).value_or(0) == 0)
    return std::unexpected(errors::bad_url_port());
  return {};
}

OriginPolicy::OriginPolicy(std::string_view machine_name, std::string_view public_url)
    : machine_name_(authority_of(machine_name)), public_authority_(authority_of(public_url)) {}

bool OriginPolicy::allows_host(std::string_view host_header) const {
  const std::string name = without_port(authority_of(host_header));
  return is_address(name) || name == "localhost" || name == machine_name_ ||
         name == machine_name_ + ".local" || name == without_port(public_authority_);
}

bool OriginPolicy::allows_origin(std::string_view origin_header, std::string_view host_header) const {
  if (origin_header.empty()) return true;
  const std::string origin = authority_of(origin_header);
  return !origin.empty() && (origin == authority_of(host_header) || origin == public_authority_);
}

}  // namespace parlor
