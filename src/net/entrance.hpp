#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

namespace parlor {

/// A way in that the owner has opened with Invite, and can close again.
struct Entrance {
  enum class Kind : std::uint8_t { network, tunnel, router };

  explicit Entrance(Kind opened) : kind(opened) {}

  [[nodiscard]] bool is_from_outside() const { return kind != Kind::network; }

  const Kind kind;
  std::vector<std::string> urls;  ///< Those that may lead to it from outside. Only for the front loop.
  std::atomic<bool> is_closed = false;  ///< Its connections are to end.
};

}  // namespace parlor
