#pragma once

#include <algorithm>
#include <chrono>
#include <map>

#include "host/loop.hpp"

namespace parlor {

struct Rate {
  double per_second = 0;
  double burst = 0;
};

/// A token bucket.
class TokenBucket {
 public:
  explicit constexpr TokenBucket(Rate rate) : rate_(rate), left_(rate.burst) {}

  [[nodiscard]] bool has_one(TimePoint now) const { return left_at(now) >= 1; }
  [[nodiscard]] bool is_full(TimePoint now) const { return left_at(now) >= rate_.burst; }

  /// False, and spends nothing, if it has run out.
  bool spend(TimePoint now) {
    if (!has_one(now)) return false;
    left_ = left_at(now) - 1;
    spent_at_ = now;
    return true;
  }

 private:
  [[nodiscard]] double left_at(TimePoint now) const {
    const std::chrono::duration<double> rested = now - spent_at_;
    return std::min(rate_.burst, left_ + rested.count() * rate_.per_second);
  }

  Rate rate_;
  double left_;
  TimePoint spent_at_;
};

/// An allowance each, for any number of addresses or profiles. Only those that have spent lately take memory.
template <class Key>
class TokenBuckets {
 public:
  explicit TokenBuckets(Rate rate) : rate_(rate) {}

  bool spend(const Key& key, TimePoint now) {
    if (each_.size() >= sweep_at_) {
      std::erase_if(each_, [now](const auto& entry) { return entry.second.is_full(now); });
      sweep_at_ = 2 * each_.size() + few;
    }
    return each_.try_emplace(key, rate_).first->second.spend(now);
  }

 private:
  static constexpr std::size_t few = 64;

  Rate rate_;
  std::map<Key, TokenBucket> each_;
  std::size_t sweep_at_ = few;
};

}  // namespace parlor
