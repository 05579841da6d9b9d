// The ways to reach a host from outside its network.

#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "engine/error.hpp"

namespace parlor {

enum class Way : std::uint8_t { cloudflared, tailscale, command, router };
constexpr std::array<std::string_view, 4> way_names{"cloudflared", "tailscale", "command", "router"};

/// What a tunnel or the router reports, on the front loop.
struct WayListener {
  /// A URL that may lead here. It ends in a slash.
  std::function<void(const std::string&)> on_address;
  /// The tunnel waits for its owner to allow it at this URL.
  std::function<void(const std::string&)> on_approval_needed;
  /// Its addresses have stopped working, and it is trying again.
  std::function<void()> on_lost;
  /// It has given up.
  std::function<void(const Error&)> on_failed;
};

}  // namespace parlor
