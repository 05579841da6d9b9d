#include "host/lent_services.hpp"

#include <spdlog/spdlog.h>

namespace parlor {

Ticket LentServices::load(DocumentName document) {
  return ask([owner = owner_, game = game_, document = std::move(document)](Store& store) -> JobResult {
    if (auto content = store.documents().load(owner, game, document)) return std::move(*content);
    return problem("there is no such document", document.name);
  });
}

Ticket LentServices::save(DocumentName document, Buffer content) {
  return ask([owner = owner_, game = game_, document = std::move(document),
              content = std::move(content)](Store& store) -> JobResult {
    store.documents().save(owner, game, document, content);
    return Buffer{};
  });
}

Ticket LentServices::run(std::function<JobResult()> job) {
  loop_.offload(Loop::Lane::jobs, [job = std::move(job), answer = next_answer()]() -> Loop::Callback {
    return [answer, result = attempt(job)] { answer(result); };
  });
  return Ticket{issued_};
}

Ticket LentServices::use_home(std::function<JobResult(const std::filesystem::path&)> job) {
  return ask([file = home_file_, job = std::move(job)](Store& store) {
    JobResult result = job(store.documents().path_of(file));
    if (!result) spdlog::error("{} could not be used: {:?}", file, result.error().text());
    return result;
  });
}

Ticket LentServices::ask(std::function<JobResult(Store&)> query) {
  records_.ask<JobResult>(std::move(query), [answer = next_answer()](const OrProblem<JobResult>& result) {
    answer(result ? *result : std::unexpected(result.error()));
  });
  return Ticket{issued_};
}

std::function<void(const JobResult&)> LentServices::next_answer() {
  return [deliver = std::weak_ptr(deliver_), ticket = Ticket{++issued_}](const JobResult& result) {
    if (const auto alive = deliver.lock()) (*alive)(ticket, result);
  };
}

}  // namespace parlor
