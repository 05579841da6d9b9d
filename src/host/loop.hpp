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

/// An event loop: Asio's in the program, and one wound by hand in tests. All loops share the same lanes.
class Loop {
 public:
  using Callback = std::function<void()>;
  /// Work on the disk lane is done one piece at a time, in order.
  enum class Lane : std::uint8_t { disk, jobs };

  virtual ~Loop() = default;

  [[nodiscard]] virtual TimePoint now() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Timer> timer(Callback on_time) = 0;
  /// Runs it on this loop, after all that was posted before. It is the one call that any thread may make.
  virtual void post(Callback callback) = 0;
  /// Runs `work` on another thread, and then, on the loop, the callback that it returns.
  virtual void offload(Lane lane, std::function<Callback()> work) = 0;
};

}  // namespace parlor
