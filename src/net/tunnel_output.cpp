#include "net/tunnel_output.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "net/origin_policy.hpp"

namespace parlor {

namespace {

constexpr std::string_view secure_scheme = "https://";

/// A URL ends at a space, a quote, a table's border or a terminal's colour code.
std::vector<std::string> urls_in(std::string_view line) {
  const auto ends_url = [](unsigned char byte) {
    return byte <= ' ' || byte > '~' || std::string_view("\"'`<>|\\()[],").contains(static_cast<char>(byte));
  };
  std::vector<std::string> urls;
  for (std::size_t start = line.find(secure_scheme); start != std::string_view::npos;
       start = line.find(secure_scheme)) {
    line.remove_prefix(start);
    const std::string url(line.begin(), std::ranges::find_if(line, ends_url));
    line.remove_prefix(url.size());
    urls.push_back(boost::trim_right_copy_if(url, boost::is_any_of(".;!")));
  }
  return urls;
}

bool is_address_of(Way way, const std::string& name) {
  if (way == Way::cloudflared) return name.ends_with(".trycloudflare.com") && !name.starts_with("api.");
  return way != Way::tailscale || name.substr(0, name.find(':')).ends_with(".ts.net");
}

}  // namespace

TunnelNews read_tunnel_output(Way way, std::string_view line) {
  TunnelNews news{.is_connected = way == Way::cloudflared && line.contains("Registered tunnel connection")};
  for (const std::string& url : urls_in(line)) {
    if (way == Way::tailscale && url.starts_with("https://login.tailscale.com/")) news.approval_url = url;
    std::string name = boost::to_lower_copy(url.substr(secure_scheme.size()));
    if (name.ends_with('/')) name.pop_back();
    const bool is_only_a_name =
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-:") == std::string::npos;
    if (is_only_a_name && check_public_url(url) && is_address_of(way, name))
      news.addresses.push_back(std::string(secure_scheme) + name + '/');
  }
  return news;
}

}  // namespace parlor
