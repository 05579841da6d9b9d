#include "host/tick_load.hpp"

#include <algorithm>
#include <cmath>

namespace parlor {

namespace {

/// The time constant of the moving average.
constexpr double fade_seconds = 2;
/// A longer tick is a stall, as when the machine was suspended, and says little of the next.
constexpr Duration longest_counted = std::chrono::milliseconds(100);
constexpr double nearly_idle = 0.1;

double seconds_in(Duration time) { return std::chrono::duration<double>(time).count(); }

}  // namespace

void TickLoad::add(TimePoint now, Duration took) {
  const std::scoped_lock lock(mutex_);
  share_ = faded(now) + seconds_in(std::min(took, longest_counted)) / fade_seconds;
  measured_at_ = now;
}

double TickLoad::share(TimePoint now) const {
  const std::scoped_lock lock(mutex_);
  return faded(now);
}

bool TickLoad::reserve(TimePoint now, double expected_share, double freed_share) {
  const std::scoped_lock lock(mutex_);
  const double present = std::max(0.0, faded(now) - freed_share);
  if (present > nearly_idle && present + expected_share > limit) return false;
  share_ = present + std::min(expected_share, limit);
  measured_at_ = now;
  return true;
}

double TickLoad::faded(TimePoint now) const {
  return share_ * std::exp(-seconds_in(now - measured_at_) / fade_seconds);
}

void SeatCost::add(Duration took, Duration length, int seats) {
  // A turn is answered at once, and has no rate.
  if (length <= Duration{}) return;
  took_seconds_.fetch_add(seconds_in(std::min(took, longest_counted)), std::memory_order_relaxed);
  seat_seconds_.fetch_add(seconds_in(length) * seats, std::memory_order_relaxed);
}

double SeatCost::share_for(int seats) const {
  const double played = seat_seconds_;
  return played > 0 ? seats * took_seconds_ / played : 0;
}

}  // namespace parlor
