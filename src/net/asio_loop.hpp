#pragma once

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/thread_pool.hpp>
#include <thread>

#include "host/loop.hpp"

namespace parlor {

class AsioLoop final : public Loop {
 public:
  /// Finishes the disk work that was asked for, and abandons jobs that have not begun.
  ~AsioLoop() override;

  [[nodiscard]] TimePoint now() const override { return std::chrono::steady_clock::now(); }
  [[nodiscard]] std::unique_ptr<Timer> timer(Callback on_time) override;
  void offload(Lane lane, std::function<Callback()> work) override;

  boost::asio::io_context& context() { return context_; }

 private:
  boost::asio::io_context context_{1};
  boost::asio::thread_pool disk_{1};
  boost::asio::thread_pool jobs_{std::max(1U, std::thread::hardware_concurrency())};
};

}  // namespace parlor
