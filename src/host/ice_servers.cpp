#include "host/ice_servers.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string_view>

#include "host/errors.hpp"

namespace parlor {

namespace {

bool is_server_name(std::string_view name) {
  const auto has_only = [](std::string_view text, std::string_view allowed) {
    return !text.empty() && text.find_first_not_of(allowed) == std::string_view::npos;
  };
  if (name.starts_with('[') && name.ends_with(']'))
    return name.contains(':') && has_only(name.substr(1, name.size() - 2), "0123456789abcdefABCDEF:.");
  return has_only(name, "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-.");
}

bool is_server_port(const std::string& text) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  return error == std::errc() && end == text.data() + text.size() && port > 0;
}

bool is_turn_url(std::string_view url) { return url.starts_with("turn:") || url.starts_with("turns:"); }

}  // namespace

std::string check_ice_url(const std::string& url) {
  if (!is_turn_url(url) && !url.starts_with("stun:") && !url.starts_with("stuns:"))
    return "must begin with stun:, stuns:, turn: or turns:";
  std::string server = url.substr(url.find(':') + 1);
  if (server.contains('@')) return "must not hold an account; give that as turn-username and turn-password";
  if (const auto mark = server.find('?'); mark != std::string::npos) {
    const std::string query = server.substr(mark);
    if (!is_turn_url(url) || (query != "?transport=udp" && query != "?transport=tcp"))
      return "may end in ?transport=udp or ?transport=tcp, and only for TURN";
    server.resize(mark);
  }
  const auto colon = server.ends_with(']') ? std::string::npos : server.rfind(':');
  if (!is_server_name(server.substr(0, colon)))
    return "must name a server, with no slashes, as in stun:stun.example.org:3478";
  if (colon != std::string::npos && !is_server_port(server.substr(colon + 1)))
    return "must have a port from 1 to 65535, or none";
  return "";
}

Expected<void> check_turn_account(const IceServers& servers) {
  if (std::ranges::any_of(servers.urls, is_turn_url)) {
    if (servers.turn_username.empty() || servers.turn_password.empty())
      return std::unexpected(errors::turn_account_incomplete());
  } else if (!servers.turn_username.empty() || !servers.turn_password.empty()) {
    return std::unexpected(errors::turn_server_missing());
  }
  return {};
}

}  // namespace parlor
