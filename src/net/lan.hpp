#pragma once

#include <optional>
#include <string>

namespace parlor {

/// The IPv4 address at which others on the same network would most likely reach this machine.
std::optional<std::string> lan_address();

}  // namespace parlor
