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

/// A rate limiter. The bucket refills at `per_second` up to `burst` tokens, and each action spends one.
class TokenBucket {
 public:
  explicit constexpr TokenBucket(Rate rate) : rate_(rate), tokens_(rate.burst) {}

  [[nodiscard]] bool has_one(TimePoint now) const { return tokens_at(now) >= 1; }
  [[nodiscard]] bool is_full(TimePoint now) const { return tokens_at(now) >= rate_.burst; }

  /// False, and spends nothing, if it has run out.
  bool spend(TimePoint now) {
    if (!has_one(now)) return false;
    tokens_ = tokens_at(now) - 1;
    spent_at_ = now;
    return true;
  }
  /// Undoes a `spend`.
  void refund() { ++tokens_; }

 private:
  [[nodiscard]] double tokens_at(TimePoint now) const {
    const std::chrono::duration<double> elapsed = now - spent_at_;
    return std::min(rate_.burst, tokens_ + elapsed.count() * rate_.per_second);
  }

  Rate rate_;
  double tokens_;
  TimePoint spent_at_;
};

/// A bucket for each address or profile. Full buckets are swept away, so only active keys take memory.
template <class Key>
class TokenBuckets {
 public:
  explicit TokenBuckets(Rate rate) : rate_(rate) {}

  [[nodiscard]] bool has_one(const Key& key, TimePoint now) const {
    const auto found = buckets_.find(key);
    return found == buckets_.end() || found->second.has_one(now);
  }

  bool spend(const Key& key, TimePoint now) {
    if (buckets_.size() >= sweep_at_) {
      std::erase_if(buckets_, [now](const auto& entry) { return entry.second.is_full(now); });
      sweep_at_ = 2 * buckets_.size() + min_sweep_size;
    }
    return buckets_.try_emplace(key, rate_).first->second.spend(now);
  }

  void refund(const Key& key) {
    if (const auto found = buckets_.find(key); found != buckets_.end()) found->second.refund();
  }

 private:
  static constexpr std::size_t min_sweep_size = 64;

  Rate rate_;
  std::map<Key, TokenBucket> buckets_;
  std::size_t sweep_at_ = min_sweep_size;
};

}  // namespace parlor
