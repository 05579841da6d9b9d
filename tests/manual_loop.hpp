#pragma once

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "engine/match.hpp"
#include "host/loop.hpp"

namespace parlor {

/// A loop whose time passes only when a test says so.
class ManualLoop final : public LoopThread {
 public:
  [[nodiscard]] TimePoint now() const override { return now_; }
  [[nodiscard]] std::unique_ptr<Timer> timer(Callback on_time) override {
    return std::make_unique<ManualTimer>(timers_, std::move(on_time));
  }
  void post(Callback callback) override {
    work_.emplace_back([callback = std::move(callback)] { return callback; });
  }
  void offload(Pool /*pool*/, std::function<Callback()> work) override { work_.push_back(std::move(work)); }
  [[nodiscard]] std::unique_ptr<Strand> strand() override { return std::make_unique<ManualStrand>(*this); }

  /// Stands for time spent inside a callback.
  void spend(Duration time) { now_ += time; }

  void run_for(Duration time = {}) {
    const TimePoint end = now_ + time;
    for (;;) {
      for (; !work_.empty(); work_.pop_front()) work_.front()()();
      const auto next = std::ranges::min_element(timers_, {}, &ManualTimer::due);
      if (next == timers_.end() || (*next)->due > end) break;
      now_ = std::max(now_, std::exchange((*next)->due, TimePoint::max()));
      Callback((*next)->on_time)();
    }
    now_ = std::max(now_, end);
  }

 private:
  /// It stays on the loop that made it, so that a test has only one to run.
  struct ManualStrand final : Strand {
    explicit ManualStrand(ManualLoop& home) : loop(home) {}
    [[nodiscard]] TimePoint now() const override { return loop.now(); }
    [[nodiscard]] std::unique_ptr<Timer> timer(Callback on_time) override {
      return loop.timer(std::move(on_time));
    }
    void post(Callback callback) override { loop.post(std::move(callback)); }
    void offload(Pool pool, std::function<Callback()> work) override { loop.offload(pool, std::move(work)); }
    void move_to(LoopThread& /*thread*/) override {}

    ManualLoop& loop;
  };

  struct ManualTimer final : Timer {
    ManualTimer(std::vector<ManualTimer*>& list, Callback callback)
        : all(list), on_time(std::move(callback)) {
      all.push_back(this);
    }
    ~ManualTimer() override { std::erase(all, this); }
    void set(TimePoint when) override { due = when; }

    std::vector<ManualTimer*>& all;
    Callback on_time;
    TimePoint due = TimePoint::max();
  };

  TimePoint now_{std::chrono::hours(1)};
  std::vector<ManualTimer*> timers_;
  std::deque<std::function<Callback()>> work_;
};

}  // namespace parlor
