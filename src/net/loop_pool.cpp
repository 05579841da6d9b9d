#include "net/loop_pool.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <thread>

#include "host/log.hpp"
#include "net/process.hpp"

namespace parlor {

namespace asio = boost::asio;

namespace {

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
