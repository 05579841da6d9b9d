#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <deque>
#include <memory>

#include "host/host.hpp"
#include "net/socket_group.hpp"

namespace parlor {

struct WorkerPools {
  boost::asio::io_context disk;
  boost::asio::io_context jobs;
  boost::asio::io_context membership;

  boost::asio::io_context& operator[](Loop::Pool pool) {
    return pool == Loop::Pool::disk ? disk : pool == Loop::Pool::jobs ? jobs : membership;
  }
};

class AsioLoop final : public LoopThread {
 public:
  explicit AsioLoop(WorkerPools& pools) : pools_(pools) {}

  [[nodiscard]] TimePoint now() const override { return std::chrono::steady_clock::now(); }
  [[nodiscard]] std::unique_ptr<Timer> timer(Callback on_time) override;
  void post(Callback callback) override;
  void offload(Pool pool, std::function<Callback()> work) override;
  [[nodiscard]] std::unique_ptr<Strand> strand() override;

  boost::asio::io_context& context() { return context_; }

 private:
  WorkerPools& pools_;
  boost::asio::io_context context_{1};
};

class AsioStrand final : public Strand {
 public:
  AsioStrand(boost::asio::io_context& home, WorkerPools& pools);

  [[nodiscard]] TimePoint now() const override { return std::chrono::steady_clock::now(); }
  [[nodiscard]] std::unique_ptr<Timer> timer(Callback on_time) override;
  void post(Callback callback) override;
  void offload(Pool pool, std::function<Callback()> work) override;
  void move_to(LoopThread& thread) override;
  void defer_reads(bool defer) override;
  void read_sockets() override;
  Duration take_time_sending() override;

  /// Where its sockets and timers belong. Their handlers must be bound to `executor`.
  [[nodiscard]] boost::asio::io_context& home() const { return *executor_.get_inner_executor().home; }
  [[nodiscard]] const StrandExecutor& executor() const { return executor_; }
  /// Only for its own handlers.
  const std::shared_ptr<SocketGroup>& sockets();

 private:
  WorkerPools& pools_;
  StrandExecutor executor_;
  std::shared_ptr<SocketGroup> sockets_;  ///< Null until it has had a socket.
};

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
