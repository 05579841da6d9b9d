// The clock for snapshot interpolation. Other players are drawn a little in the past, so that there is nearly
// always a later view to move toward. The clock keeps moving averages of how late views arrive (lag) and of
// how much that varies (jitter), and aims for: now - lag - one view's interval - twice the jitter. It reaches
// that target by running slightly fast or slow, and jumps only if it is far behind.

#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace parlor {

/// On the page's own clock.
using Millis = std::chrono::duration<double, std::milli>;

/// Says which moment of a live match to show.
class InterpolationClock {
 public:
  InterpolationClock(int ticks_per_second, int ticks_per_view)
      : ticks_per_second_(ticks_per_second), ticks_per_view_(ticks_per_view) {}

  void note_view(int tick, Millis arrived) {
    const double lag = in_ticks(arrived) - tick;
    const double stall = ticks_per_second_ / 2;
    const bool first = !std::exchange(started_, true);
    if (first) {
      moment_ = tick;
      played_at_ = arrived;
    }
    if (first || lag < lag_ - stall) lag_ = lag;
    jitter_ += (std::min(std::abs(lag - lag_), 3 * ticks_per_view_) - jitter_) * smoothing;
    lag_ += (lag - lag_) * smoothing;
    newest_ = tick;
  }

  void play_to(Millis now) {
    const double passed = std::max(0.0, in_ticks(now - std::exchange(played_at_, now)));
    const double target = in_ticks(now) - lag_ - (ticks_per_view_ + 0.5 + 2 * jitter_);
    const double off = target - (moment_ + passed);
    moment_ += passed + (off > ticks_per_second_ / 4 ? off : std::clamp(off, -slew * passed, slew * passed));
    moment_ = std::min(moment_, newest_);
  }

  /// In ticks, and never past the newest view.
  [[nodiscard]] double moment() const { return moment_; }

 private:
  /// How much of the estimate each view replaces.
  static constexpr double smoothing = 0.05;
  /// The clock runs at most this much fast or slow to reach its target.
  static constexpr double slew = 0.1;

  [[nodiscard]] double in_ticks(Millis time) const { return time.count() * ticks_per_second_ / 1000; }

  double ticks_per_second_;
  double ticks_per_view_;
  bool started_ = false;
  double lag_ = 0;  ///< The mean of arrival time less a view's tick.
  double jitter_ = 0;
  double newest_ = 0;
  double moment_ = 0;
  Millis played_at_{};
};

}  // namespace parlor
