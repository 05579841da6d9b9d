#include "net/lan.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <array>
#include <memory>
#include <string_view>

namespace parlor {

namespace {

/// A home network is likelier than an office's, and either than a bridge for containers or a VPN.
int likelihood(std::string_view interface, unsigned flags, std::string_view address) {
  constexpr std::array bridges{"docker", "br-", "virbr", "vbox", "vmnet", "lxc", "lxd", "podman"};
  const bool is_virtual =
      (flags & IFF_POINTOPOINT) != 0 ||
      std::ranges::any_of(bridges, [&](const char* name) { return interface.starts_with(name); });
  if (is_virtual || address.starts_with("169.254.")) return 1;
  return address.starts_with("192.168.") ? 3 : 2;
}

}  // namespace

std::optional<std::string> lan_address() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return std::nullopt;
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner(first, freeifaddrs);

  std::optional<std::string> best;
  int best_likelihood = 0;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    const bool usable = (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (!usable || entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET) continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(entry->ifa_addr)->sin_addr, text.data(),
              text.size());
    const int score = likelihood(entry->ifa_name, entry->ifa_flags, text.data());
    if (score <= best_likelihood) continue;
    best = text.data();
    best_likelihood = score;
  }
  return best;
}

}  // namespace parlor
