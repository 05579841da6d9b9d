#pragma once

#include <deque>
#include <memory>

#include "host/host.hpp"
#include "net/asio_loop.hpp"

namespace parlor {

/// All of the host's threads. For each core there is a loop for real-time rooms, one for rooms with
/// slow steps, and a thread for jobs. Everything else has a lower priority than the real-time loops, so that
/// their ticks are on time however busy the rest are.
class LoopPool {
 public:
  explicit LoopPool(int cores);
  /// The pools go first, because an abandoned job may hold a socket of one of the loops.
  ~LoopPool() { pools_.reset(); }

  AsioLoop& front() { return front_; }
  Loops loops();

  /// Runs the front loop on this thread until `stop`. It then finishes the disk work that was asked for, and
  /// abandons jobs that have not begun.
  void run();
  void stop() { front_.context().stop(); }

 private:
  std::unique_ptr<WorkerPools> pools_ = std::make_unique<WorkerPools>();
  AsioLoop front_{*pools_};
  std::deque<AsioLoop> realtime_;
  std::deque<AsioLoop> background_;
};

}  // namespace parlor
