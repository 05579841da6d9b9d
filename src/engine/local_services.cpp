#include "engine/local_services.hpp"

namespace parlor {

void LocalServices::finish(std::vector<Score> earned) {
  saved.reset();
  scores.insert(scores.end(), earned.begin(), earned.end());
}

void LocalServices::read_progress(PersonId person, std::function<void(const Progress&)> done) {
  finished_.emplace_back(Job{}, [found = progress[person], done = std::move(done)] { done(found); });
}

void LocalServices::submit(Job job) {
  auto result = std::exchange(job.work, {})();
  finished_.emplace_back(std::move(job), std::move(result));
}

void LocalServices::deliver() {
  while (!finished_.empty()) {
    const auto [job, result] = std::move(finished_.front());
    finished_.pop_front();
    job.complete(result);
  }
}

}  // namespace parlor
