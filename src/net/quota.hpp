#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace parlor {

/// A limited resource, with a cap in total and a cap per address. Thread-safe.
class Quota {
 public:
  /// Released when the last copy is destroyed, which must be before the quota is.
  using Share = std::shared_ptr<const void>;

  Quota(std::int64_t total, std::int64_t per_address) : total_(total), per_address_(per_address) {}

  /// Null if too little is left. An empty address is subject only to the total. An amount above the cap per
  /// address counts as that cap.
  [[nodiscard]] Share take(const std::string& address, std::int64_t amount = 1);
  [[nodiscard]] std::int64_t taken() const { return taken_; }

 private:
  void release(const std::string& address, std::int64_t amount);

  std::int64_t total_;
  std::int64_t per_address_;
  std::mutex mutex_;
  std::atomic<std::int64_t> taken_ = 0;
  std::map<std::string, std::int64_t> held_;
};

}  // namespace parlor
