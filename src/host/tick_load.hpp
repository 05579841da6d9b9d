// Admission control. A thread's load is the share of wall time that its ticks have lately taken, so time that
// other programs take from it counts too. A match that is admitted adds its expected share at once. That
// fades at the rate at which the match's real ticks build up, so many that start together cannot overshoot
// the limit.

#pragma once

#include <atomic>
#include <mutex>

#include "engine/match.hpp"
#include "host/loop.hpp"

namespace parlor {

/// Of one thread. Any thread may use it.
class TickLoad {
 public:
  /// The rest is for people who take over from bots, and keeps ticks from queuing behind each other.
  static constexpr double limit = 0.75;

  void add(TimePoint now, Duration took);
  [[nodiscard]] double share(TimePoint now) const;
  /// Counts a new match, unless that would pass the limit. A thread that is nearly idle takes any match.
  /// `freed_share` is that of the matches which it replaces.
  bool reserve(TimePoint now, double expected_share, double freed_share = 0);

 private:
  [[nodiscard]] double faded(TimePoint now) const;

  mutable std::mutex mutex_;
  double share_ = 0;
  TimePoint measured_at_;
};

/// What one seat of a game has cost on this host, on average. Any thread may use it.
class SeatCost {
 public:
  /// A step of a match with so many seats, which covered `length` of game time.
  void add(Duration took, Duration length, int seats);
  /// As a share of a thread. Zero until the game has been played.
  [[nodiscard]] double share_for(int seats) const;

 private:
  std::atomic<double> took_seconds_;
  std::atomic<double> seat_seconds_;
};

}  // namespace parlor
