#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/bytes.hpp"
#include "core/id.hpp"

namespace parlor {

/// Why the host closed a connection. The page is told by name, and has a message for each.
enum class Dismissal : std::uint8_t {
  left,
  malformed,
  oversized,
  flooding,
  silent,
  outdated,
  unknown_profile,
  no_room,
  room_full,
  password,
  password_tries,
  removed,
  replaced,
  stopping,
  crowded,
  idle,
  closed,
  taken_over,
  merged,
  banned,
  too_late,
  taken_back,
  moved,  ///< The room goes on, on another node.
  failed,
};

constexpr std::size_t dismissals = index(Dismissal::failed) + 1;

constexpr std::string_view name_of(Dismissal why) {
  constexpr std::array names{"left",           "malformed",       "oversized",  "flooding",  "silent",
                             "outdated",       "unknown_profile", "no_room",    "room_full", "password",
                             "password_tries", "removed",         "replaced",   "stopping",  "crowded",
                             "idle",           "closed",          "taken_over", "merged",    "banned",
                             "too_late",       "taken_back",      "moved",      "failed"};
  static_assert(names.size() == dismissals);
  return names[index(why)];
}

/// The last byte of every message: this for the shell's, and a number of its own for each match. A suffix
/// leaves a FlatBuffer before it aligned, and the number keeps a late input out of the next match.
constexpr std::uint8_t shell_channel = 0;

/// The host's end of a page's socket. Neither method calls back into the host.
class Connection {
 public:
  virtual ~Connection() = default;

  virtual void send(Bytes message) = 0;
  /// Whether earlier messages are still waiting to go out.
  [[nodiscard]] virtual bool congested() const = 0;
  virtual void close(Dismissal why) = 0;
};

}  // namespace parlor
