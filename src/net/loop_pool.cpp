#include "net/loop_pool.hpp"

#include <boost/asio/bind_executor.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <thread>

#include "host/log.hpp"
#include "net/process.hpp"

namespace parlor {

namespace asio = boost::asio;

namespace {

template <class HandlerExecutor>
class AsioTimer final : public Timer {
 public:
  AsioTimer(asio::io_context& context, HandlerExecutor executor, Loop::Callback on_time)
      : timer_(context),
        executor_(std::move(executor)),
        on_time_(std::make_shared<Loop::Callback>(std::move(on_time))) {}

  void set(TimePoint when) override {
    timer_.expires_at(when);
    // A wait that has already completed cannot be cancelled, so its handler checks that the timer still
    // exists.
    timer_.async_wait(
        asio::bind_executor(executor_, [weak = std::weak_ptr(on_time_)](boost::system::error_code cancelled) {
          if (const auto on_time = weak.lock(); on_time && !cancelled) (*on_time)();
        }));
  }

 private:
  asio::steady_timer timer_;
  HandlerExecutor executor_;
  std::shared_ptr<Loop::Callback> on_time_;
};

/// An exception from a handler ends only that handler's connection.
void run_until_done(asio::io_context& context) {
  while (!context.stopped()) {
    try {
      context.run();
    } catch (const std::exception& failure) {
      log_event(Severity::error, "handler_failed", {{"cause", failure.what()}});
    }
  }
}

}  // namespace

std::unique_ptr<Timer> AsioLoop::timer(Callback on_time) {
  return std::make_unique<AsioTimer<asio::io_context::executor_type>>(context_, context_.get_executor(),
                                                                      std::move(on_time));
}

void AsioLoop::post(Callback callback) { asio::post(context_, std::move(callback)); }

void AsioLoop::offload(Pool pool, std::function<Callback()> work) {
  asio::post(pools_[pool], [this, work = std::move(work)] { asio::post(context_, work()); });
}

std::unique_ptr<Strand> AsioLoop::strand() { return std::make_unique<AsioStrand>(context_, pools_); }

AsioStrand::AsioStrand(asio::io_context& home, WorkerPools& pools)
    : pools_(pools),
      executor_(MovableExecutor{&home, std::make_shared<std::atomic<asio::io_context*>>(&home)}) {}

std::unique_ptr<Timer> AsioStrand::timer(Callback on_time) {
  return std::make_unique<AsioTimer<StrandExecutor>>(home(), executor_, std::move(on_time));
}

void AsioStrand::post(Callback callback) { asio::post(executor_, std::move(callback)); }

/// The room may have gone, with this object, by the time that the work is done.
void AsioStrand::offload(Pool pool, std::function<Callback()> work) {
  asio::post(pools_[pool], [executor = executor_, work = std::move(work)] { asio::post(executor, work()); });
}

void AsioStrand::move_to(LoopThread& thread) {
  executor_.get_inner_executor().target->store(&dynamic_cast<AsioLoop&>(thread).context());
}

const std::shared_ptr<SocketGroup>& AsioStrand::sockets() {
  if (!sockets_) sockets_ = SocketGroup::open(home(), executor_);
  return sockets_;
}

void AsioStrand::defer_reads(bool defer) {
  if (sockets_) sockets_->defer_reads(defer);
}

void AsioStrand::read_sockets() {
  if (sockets_) sockets_->read_deferred();
}

Duration AsioStrand::take_time_sending() { return sockets_ ? sockets_->take_time_sending() : Duration{}; }

LoopPool::LoopPool(int cores) {
  for (int core = 0; core < cores; ++core) {
    realtime_.emplace_back(*pools_);
    background_.emplace_back(*pools_);
  }
}

Loops LoopPool::loops() {
  Loops all{front_};
  for (AsioLoop& loop : realtime_) all.realtime.push_back(&loop);
  for (AsioLoop& loop : background_) all.background.push_back(&loop);
  return all;
}

void LoopPool::run() {
  auto more_disk_work = asio::make_work_guard(pools_->disk);
  const auto run_until_stopped = [](asio::io_context& context) {
    const auto more_work = asio::make_work_guard(context);
    run_until_done(context);
  };
  std::vector<std::pair<asio::io_context*, std::thread>> threads;
  const auto start = [&](asio::io_context& context, Urgency urgency) {
    threads.emplace_back(&context, [&context, urgency, run_until_stopped] {
      set_thread_urgency(urgency);
      run_until_stopped(context);
    });
  };
  for (AsioLoop& loop : realtime_) start(loop.context(), Urgency::realtime);
  for (AsioLoop& loop : background_) {
    start(loop.context(), Urgency::background);
    start(pools_->jobs, Urgency::background);
  }
  start(pools_->membership, Urgency::realtime);
  std::thread disk([this] {
    set_thread_urgency(Urgency::background);
    run_until_done(pools_->disk);
  });
  set_thread_urgency(Urgency::background);
  run_until_stopped(front_.context());

  for (auto& [context, thread] : threads) {
    context->stop();
    thread.join();
  }
  more_disk_work.reset();
  disk.join();
}

}  // namespace parlor
