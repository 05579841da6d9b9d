#include "host/meters.hpp"

#include <algorithm>

namespace parlor {

namespace {

double in_ms(Duration time) { return std::chrono::duration<double, std::milli>(time).count(); }

}  // namespace

void Histogram::add(Duration time) {
  const auto bucket = std::ranges::lower_bound(bounds_ms, in_ms(time)) - bounds_ms.begin();
  counts_[bucket].fetch_add(1, std::memory_order_relaxed);
  total_.fetch_add(time.count(), std::memory_order_relaxed);
}

std::uint64_t Histogram::up_to(std::size_t bucket) const {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i <= bucket; ++i) sum += counts_[i];
  return sum;
}

double Histogram::total_ms() const { return in_ms(Duration(total_)); }

double Histogram::bound_of(double share) const {
  const double wanted = share * static_cast<double>(count());
  std::size_t bucket = 0;
  while (bucket + 1 < bounds_ms.size() && static_cast<double>(up_to(bucket)) < wanted) ++bucket;
  return bounds_ms[bucket];
}

}  // namespace parlor
