// Background jobs: work that is too slow for a tick runs on another thread, and its result comes back to the
// match's thread through a callback.

#pragma once

#include <functional>
#include <utility>

#include "engine/error.hpp"

namespace parlor {

/// A job with its result type erased. `JobQueue::run` makes these.
struct Job {
  using Completion = std::function<void()>;

  /// Runs on another thread, and returns the call that hands its result to the match.
  std::function<Expected<Completion>()> work;
  /// Called in place of the completion if `work` fails.
  std::function<void(Error)> on_error;

  /// On the match's thread, with what `work` returned.
  void complete(const Expected<Completion>& result) const { result ? (*result)() : on_error(result.error()); }
};

class JobQueue {
 public:
  virtual ~JobQueue() = default;

  /// Returns at once. `work` returns a `T` or an `Expected<T>`; it runs on another thread, so it must own
  /// everything that it touches. The host turns an exception into an error. `done` is called later with the
  /// `Expected<T>`, between other calls on the match, and never after the match has been destroyed.
  template <class T, class Work, class Done>
  void run(Work work, Done done) {
    auto erased = [work = std::move(work), done]() -> Expected<Job::Completion> {
      Expected<T> result = work();
      if (!result) return std::unexpected(std::move(result.error()));
      return [done, result = std::move(result)]() mutable { done(std::move(result)); };
    };
    submit({std::move(erased), [done](Error error) { done(Expected<T>(std::unexpect, std::move(error))); }});
  }

  virtual void submit(Job job) = 0;
  /// For jobs that only read, and need nothing that an unfinished job writes. They may overtake this queue's.
  virtual JobQueue& for_reading() { return *this; }
};

}  // namespace parlor
