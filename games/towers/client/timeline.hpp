// Snapshot interpolation for a live game. The host sends a whole scene for each step, and steps at a rate
// that the players choose, so the timeline paces itself by how far it is behind the newest scene, not by
// arrival times: it runs faster the further behind it is. There is no prediction. Instead, what a player's
// order changes (towers, gold) is drawn from the newest scene at once.

#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "client/client.hpp"
#include "towers/shared/codec.hpp"

namespace parlor::towers {

/// A moment between two steps.
struct FrameState {
  const Scene& from;
  const Scene& to;
  float share = 0;
  /// Live, this is the newest scene, so that a player's orders show at once.
  const Scene& latest;
  std::vector<Event> events;  ///< Since the last frame.
  Overview overview;
};

/// The scenes that have arrived, and how far they have been played.
class Timeline {
 public:
  /// A view with a match info restarts the timeline.
  [[nodiscard]] Client::Received receive(Bytes view);

  [[nodiscard]] bool empty() const { return reports_.empty(); }
  /// These need it not to be empty.
  [[nodiscard]] const MatchInfo& match_info() const { return *match_info_; }
  [[nodiscard]] const Scene& newest() const { return reports_.back().scene(); }
  [[nodiscard]] std::size_t shown_side() const { return reports_.back().overview.shown_side; }

  /// Advances by `passed`, keeping about a step behind the host at any speed.
  FrameState play(Millis passed);

 private:
  std::optional<MatchInfo> match_info_;
  std::deque<Report> reports_;  ///< One for each tick, in order.
  std::vector<Event> order_events_;  ///< Shown in the next frame, ahead of their tick.
  double moment_ = 0;
};

}  // namespace parlor::towers
