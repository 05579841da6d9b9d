#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace parlor {

/// Something that there is only so much of, and of which one address may hold only a part. Any thread may use
/// it.
class Quota {
 public:
  /// It is given back when the last copy is destroyed, which must be before the quota is.
  using Share = std::shared_ptr<const void>;

  Quota(std::int64_t total, std::int64_t for_each_address) : total_(total), for_each_(for_each_address) {}

  /// Null if there is not enough left. An empty address stands for many, and only the total holds for it.
  /// More than an address may hold counts as all that it may.
  [[nodiscard]] Share take(const std::string& address, std::int64_t amount = 1);
  [[nodiscard]] std::int64_t taken() const;

 private:
  void give_back(const std::string& address, std::int64_t amount);

  std::int64_t total_;
  std::int64_t for_each_;
  mutable std::mutex mutex_;
  std::int64_t taken_ = 0;
  std::map<std::string, std::int64_t> held_;
};

}  // namespace parlor
