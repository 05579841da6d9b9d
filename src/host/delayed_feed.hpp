#pragma once

#include <deque>
#include <vector>

#include "core/bytes.hpp"
#include "host/limits.hpp"

namespace parlor {

/// Holds back the segments of a match's recording, which shows everything, until they are too old to help a
/// player. It is how a game that has no live watchers is watched.
class DelayedFeed {
 public:
  void add(Buffer message, TimePoint now) { held_.push_back({std::move(message), now + limits::feed_delay}); }
  /// The match is over, so its last moments are due at once, and those before them are skipped.
  void end() {
    constexpr std::size_t last_segments = 3;
    while (held_.size() > last_segments) held_.pop_front();
    for (Held& one : held_) one.due = {};
  }

  std::vector<Buffer> take_due(TimePoint now) {
    std::vector<Buffer> due;
    for (; !held_.empty() && held_.front().due <= now; held_.pop_front())
      due.push_back(std::move(held_.front().message));
    return due;
  }

 private:
  struct Held {
    Buffer message;
    TimePoint due;
  };

  std::deque<Held> held_;
};

}  // namespace parlor
