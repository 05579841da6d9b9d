#include "game/local_services.hpp"

namespace parlor {

Ticket LocalServices::load(DocumentName document) {
  const auto found = documents_.find({document.kind, document.name, document.person});
  if (found == documents_.end()) return answer(problem("there is no such document", document.name));
  return answer(found->second);
}

Ticket LocalServices::save(DocumentName document, Buffer content) {
  documents_[{document.kind, document.name, document.person}] = std::move(content);
  return answer(Buffer{});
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
