// What the two kinds of match keep for each connection.

#pragma once

#include <vector>

#include "towers/shared/codec.hpp"

namespace parlor::towers {

struct ClientState {
  bool stale = false;  ///< Something has changed since the last message.
  std::vector<Event> events;
  std::size_t shown_side = 0;
  std::optional<Vec2> pointer;
  Upgrades upgrades{};  ///< As in its last opening.
};

/// Events only drive effects, so those of a reader that falls far behind are dropped.
inline void append_events(std::vector<Event>& backlog, const std::vector<Event>& events) {
  constexpr std::size_t max_backlog = 1024;
  if (backlog.size() > max_backlog) backlog.clear();
  backlog.insert(backlog.end(), events.begin(), events.end());
}

inline std::optional<Vec2> pointer_at(Vec2 point) {
  return point == Vec2{} ? std::nullopt : std::optional(point);
}

}  // namespace parlor::towers
