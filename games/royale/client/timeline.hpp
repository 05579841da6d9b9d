// Snapshot interpolation. Everything but the player's own body is drawn in the past, at the moment that the
// `InterpolationClock` chooses. Views are buffered until that moment reaches them, and positions and angles
// are interpolated linearly between the two views on either side of it. Nothing is extrapolated: if views
// stop arriving, the picture stops at the newest.

#pragma once

#include <deque>
#include <vector>

#include "client/interpolation_clock.hpp"
#include "royale/client/blend.hpp"

namespace parlor::royale {

class Timeline {
 public:
  struct View {
    Snapshot snapshot;
    std::vector<ObstacleUpdate> obstacles;
  };

  explicit Timeline(const Rules& rules) : clock_(rules.tick_rate, rules.send_interval) {}

  void add(View view, Millis arrived);
  /// Advances the clock, and returns the views that it has reached since the last call.
  std::vector<View> play_to(Millis now);

  [[nodiscard]] bool empty() const { return views_.empty(); }
  /// The moment being shown, in ticks since the match began.
  [[nodiscard]] float moment() const { return static_cast<float>(clock_.moment()); }
  [[nodiscard]] const Snapshot& earlier() const { return views_.front().snapshot; }
  [[nodiscard]] const Snapshot& later() const { return views_[views_.size() > 1 ? 1 : 0].snapshot; }
  /// How far the moment is from `earlier` to `later`.
  [[nodiscard]] float blend() const;
  /// Everybody else, where they are at this moment.
  [[nodiscard]] std::vector<SeenPlayer> players() const;
  /// One of a snapshot's lists, as it is at this moment.
  template <class Things>
  [[nodiscard]] Things blended(Things Snapshot::* list) const {
    return blend_by_key(earlier().*list, later().*list, blend());
  }

 private:
  InterpolationClock clock_;
  std::deque<View> views_;
};

}  // namespace parlor::royale
