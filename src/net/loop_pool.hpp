#pragma once

#include <deque>
#include <memory>

#include "host/host.hpp"
#include "net/asio_loop.hpp"

namespace parlor {

/// All of the host's threads. For each core there is a loop for punctual rooms, one for rooms that work in
/// bursts, and a thread for jobs. Everything else has a lower priority than the punctual loops, so that their
/// ticks are on time however busy the rest are.
class LoopPool {
 public:
  explicit LoopPool(int cores);
  /// The lanes go first, because an abandoned job may hold a socket of one of the loops.
  ~LoopPool() { lanes_.reset(); }

  AsioLoop& front() { return front_; }
  Loops loops();

  /// Runs the front loop on this thread until `stop`. It then finishes the disk work that was asked for, and
  /// abandons jobs that have not begun.
  void run();
  void stop() { front_.context().stop(); }

 private:
  std::unique_ptr<Lanes> lanes_ = std::make_unique<Lanes>();
  AsioLoop front_{*lanes_};
  std::deque<AsioLoop> punctual_;
  std::deque<AsioLoop> bursty_;
};

}  // namespace parlor
