#include "net/quota.hpp"

#include <algorithm>

namespace parlor {

Quota::Share Quota::take(const std::string& address, std::int64_t amount) {
  amount = std::clamp<std::int64_t>(amount, 1, per_address_);
  std::unique_lock lock(mutex_);
  const auto held = held_.find(address);
  const bool at_address_cap = !address.empty() && held != held_.end() && held->second + amount > per_address_;
  if (at_address_cap || taken_ + amount > total_) return nullptr;
  taken_ += amount;
  held_[address] += amount;
  lock.unlock();
  return {this, [address, amount](Quota* self) { self->release(address, amount); }};
}

void Quota::release(const std::string& address, std::int64_t amount) {
  const std::scoped_lock lock(mutex_);
  taken_ -= amount;
  held_[address] -= amount;
  if (held_[address] == 0) held_.erase(address);
}

}  // namespace parlor
