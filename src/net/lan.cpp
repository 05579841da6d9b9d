#include "net/lan.hpp"

#include <algorithm>
#include <array>

namespace parlor {

namespace {

/// Ranks home networks first, then office networks, then container bridges and VPNs.
int likelihood(const Attachment& one) {
  constexpr std::array bridges{"docker", "br-",    "virbr",   "vbox",       "vmnet",  "lxc",
                               "lxd",    "podman", "Hyper-V", "VirtualBox", "VMware", "TAP-"};
  const bool is_virtual = one.is_tunnel || std::ranges::any_of(bridges, [&](const char* name) {
                            return one.interface_name.starts_with(name);
                          });
  if (is_virtual || one.address.starts_with("169.254.")) return 1;
  return one.address.starts_with("192.168.") ? 3 : 2;
}

}  // namespace

std::optional<std::string> lan_address(std::span<const Attachment> all) {
  if (all.empty()) return std::nullopt;
  return std::ranges::max_element(all, {}, likelihood)->address;
}

}  // namespace parlor
