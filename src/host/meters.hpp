// The host's metrics. Any thread may write these, and any may read them.

#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <string_view>

#include "engine/match.hpp"
#include "host/connection.hpp"
#include "host/tick_load.hpp"

namespace parlor {

class Histogram {
 public:
  /// Each bucket's upper bound. One more bucket takes the rest.
  static constexpr std::array bounds_ms{0.1, 0.25, 0.5,  1.0,  1.5,  2.0,   3.0,  4.0,
                                        5.0, 7.5,  10.0, 20.0, 50.0, 100.0, 250.0};

  void add(Duration time);

  /// How many were in this bucket or a lower one.
  [[nodiscard]] std::uint64_t up_to(std::size_t bucket) const;
  [[nodiscard]] std::uint64_t count() const { return up_to(bounds_ms.size()); }
  [[nodiscard]] double total_ms() const;
  /// A percentile, rounded up to the bound of its bucket, and at most the greatest bound.
  [[nodiscard]] double bound_of(double share) const;

 private:
  std::array<std::atomic<std::uint64_t>, bounds_ms.size() + 1> counts_{};
  std::atomic<Duration::rep> total_;
};

struct TickTimes {
  Histogram late;  ///< From when a step was due to when it began.
  Histogram took;  ///< The step, with the reading of its inputs and the sending of its views.
  SeatCost seat_cost;
};

struct Meters {
  std::map<std::string_view, TickTimes> ticks;  ///< By game. The keys never change.
  std::array<std::atomic<std::uint64_t>, dismissals> dismissed{};
};

}  // namespace parlor
