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

/// An event loop, which runs one callback at a time: Asio's in the program, and a manually advanced one in
/// tests. All loops share the same pools.
class Loop {
 public:
  using Callback = std::function<void()>;
  /// Worker threads. All but the pool for jobs have only one, so their work is done in order.
  enum class Pool : std::uint8_t { disk, jobs, membership };

  virtual ~Loop() = default;

  [[nodiscard]] virtual TimePoint now() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Timer> timer(Callback on_time) = 0;
  /// Runs it on this loop, after all that was posted before. Only this method is thread-safe.
  virtual void post(Callback callback) = 0;
  /// Runs `work` on another thread, and then, on the loop, the callback that it returns.
  virtual void offload(Pool pool, std::function<Callback()> work) = 0;
};

class Strand;

/// A loop that has a thread of its own.
class LoopThread : public Loop {
 public:
  /// It starts on this thread, which also waits for its timers and sockets wherever it runs.
  [[nodiscard]] virtual std::unique_ptr<Strand> strand() = 0;
};

/// A loop that borrows a thread, and can change to another without disturbing its timers or sockets.
class Strand : public Loop {
 public:
  /// Thread-safe. It applies to what is posted from now on.
  virtual void move_to(LoopThread& thread) = 0;

  // A tick that reads all of a room's sockets at once, and then writes to them all at once, costs much less
  // than one wake-up for each message.

  /// While it is on, messages may wait in their sockets until `read_sockets`.
  virtual void defer_reads(bool /*defer*/) {}
  /// Delivers those messages before it returns.
  virtual void read_sockets() {}
  /// What a callback sends is written after it has returned. This is the time that took, since the last call.
  virtual std::chrono::nanoseconds take_time_sending() { return {}; }
};

}  // namespace parlor
