#pragma once

#include <algorithm>
#include <chrono>

#include "host/loop.hpp"

namespace parlor {

struct Rate {
  double per_second = 0;
  double burst = 0;
};

/// A token bucket.
class Allowance {
 public:
  explicit constexpr Allowance(Rate rate) : rate_(rate), left_(rate.burst) {}

  [[nodiscard]] bool has_one(TimePoint now) {
    left_ = std::min(rate_.burst,
                     left_ + std::chrono::duration<double>(now - topped_up_).count() * rate_.per_second);
    topped_up_ = now;
    return left_ >= 1;
  }

  /// False, and spends nothing, if it has run out.
  bool spend(TimePoint now) {
    if (!has_one(now)) return false;
    --left_;
    return true;
  }

 private:
  Rate rate_;
  double left_;
  TimePoint topped_up_;
};

}  // namespace parlor
