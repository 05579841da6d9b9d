#pragma once

#include <chrono>
#include <deque>
#include <vector>

#include "royale/shared/percept.hpp"

namespace parlor::royale {

/// On the page's own clock.
using Millis = std::chrono::duration<double, std::milli>;

/// Plays views back a little late, so that there is nearly always a later one to move toward. The delay is
/// one view's interval plus what the line's jitter calls for.
class Timeline {
 public:
  struct View {
    Percept percept;
    std::vector<ObstacleNews> obstacles;
  };

  explicit Timeline(const Rules& rules) : rules_(&rules) {}

  void add(View view, Millis arrived);
  /// Moves playback on, and returns the views that it has reached since the last call.
  std::vector<View> play_to(Millis now);

  [[nodiscard]] bool empty() const { return views_.empty(); }
  /// The moment being shown, in ticks since the match began.
  [[nodiscard]] float moment() const { return static_cast<float>(moment_); }
  [[nodiscard]] const Percept& earlier() const { return views_.front().percept; }
  [[nodiscard]] const Percept& later() const { return views_[views_.size() > 1 ? 1 : 0].percept; }
  /// How far the moment is from `earlier` to `later`.
  [[nodiscard]] float blend() const;
  /// Everybody else, where they are at this moment.
  [[nodiscard]] std::vector<SeenPlayer> players() const;

 private:
  [[nodiscard]] double in_ticks(Millis time) const { return time.count() * rules_->tick_rate / 1000; }

  const Rules* rules_;
  std::deque<View> views_;
  double lag_ = 0;  ///< The mean of arrival time less a view's tick.
  double jitter_ = 0;
  double moment_ = 0;
  Millis played_at_{};
};

}  // namespace parlor::royale
