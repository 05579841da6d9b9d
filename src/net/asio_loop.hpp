#pragma once

#include <boost/asio/io_context.hpp>

#include "host/loop.hpp"

namespace parlor {

struct WorkerPools {
  boost::asio::io_context disk;
  boost::asio::io_context jobs;
};

class AsioLoop final : public Loop {
 public:
  explicit AsioLoop(WorkerPools& pools) : pools_(pools) {}

  [[nodiscard]] TimePoint now() const override { return std::chrono::steady_clock::now(); }
  [[nodiscard]] std::unique_ptr<Timer> timer(Callback on_time) override;
  void post(Callback callback) override;
  void offload(Pool pool, std::function<Callback()> work) override;

  boost::asio::io_context& context() { return context_; }

 private:
  WorkerPools& pools_;
  boost::asio::io_context context_{1};
};

}  // namespace parlor
