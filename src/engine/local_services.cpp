#include "engine/local_services.hpp"

namespace parlor {

void LocalServices::finish(std::vector<Score> earned) {
  saved.reset();
  scores.insert(scores.end(), earned.begin(), earned.end());
}

Ticket LocalServices::run(std::function<JobResult()> job) { return answer(job()); }

Ticket LocalServices::use_home(std::function<JobResult(const std::filesystem::path&)> job) {
  return answer(job(home));
}

void LocalServices::deliver(Match& match) {
  while (!answers_.empty()) {
    const auto [ticket, result] = std::move(answers_.front());
    answers_.pop_front();
    match.receive(ticket, result);
  }
}

Ticket LocalServices::answer(JobResult result) {
  return answers_.emplace_back(Ticket{++issued_}, std::move(result)).first;
}

}  // namespace parlor
