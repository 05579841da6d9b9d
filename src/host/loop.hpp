#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>

namespace parlor {

using TimePoint = std::chrono::steady_clock::time_point;

/// Never fires once it has been destroyed, which its own callback may do.
class Timer {
 public:
  virtual ~Timer() = default;
  /// Replaces any earlier setting.
  virtual void set(TimePoint when) = 0;
};

/// An event loop: Asio's in the program, and a manually advanced one in tests. All loops share the same
/// pools.
class Loop {
 public:
  using Callback = std::function<void()>;
  /// Worker threads. The disk pool has only one, so its work is done in order.
  enum class Pool : std::uint8_t { disk, jobs };

  virtual ~Loop() = default;

  [[nodiscard]] virtual TimePoint now() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Timer> timer(Callback on_time) = 0;
  /// Runs it on this loop, after all that was posted before. Only this method is thread-safe.
  virtual void post(Callback callback) = 0;
  /// Runs `work` on another thread, and then, on the loop, the callback that it returns.
  virtual void offload(Pool pool, std::function<Callback()> work) = 0;
};

}  // namespace parlor
