#include "net/asio_loop.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

namespace parlor {

namespace asio = boost::asio;

namespace {

class AsioTimer final : public Timer {
 public:
  AsioTimer(asio::io_context& context, Loop::Callback on_time)
      : timer_(context), on_time_(std::make_shared<Loop::Callback>(std::move(on_time))) {}

  void set(TimePoint when) override {
    timer_.expires_at(when);
    // A wait that has already completed cannot be cancelled, so its handler checks that the timer still
    // exists.
    timer_.async_wait([weak = std::weak_ptr(on_time_)](boost::system::error_code cancelled) {
      if (const auto on_time = weak.lock(); on_time && !cancelled) (*on_time)();
    });
  }

 private:
  asio::steady_timer timer_;
  std::shared_ptr<Loop::Callback> on_time_;
};

}  // namespace

std::unique_ptr<Timer> AsioLoop::timer(Callback on_time) {
  return std::make_unique<AsioTimer>(context_, std::move(on_time));
}

void AsioLoop::post(Callback callback) { asio::post(context_, std::move(callback)); }

void AsioLoop::offload(Pool pool, std::function<Callback()> work) {
  asio::post(pool == Pool::disk ? pools_.disk : pools_.jobs,
             [this, work = std::move(work)] { asio::post(context_, work()); });
}

}  // namespace parlor
