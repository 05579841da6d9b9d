#include "host/lent_services.hpp"

#include "host/log.hpp"

namespace parlor {

Ticket LentServices::load(DocumentName document) {
  const ProfileId owner = owner_of(document);
  return ask([owner, game = borrower_.game, document = std::move(document)](Store& store) -> JobResult {
    if (auto content = store.documents().load(owner, game, document)) return std::move(*content);
    return problem("there is no such document", document.name);
  });
}

Ticket LentServices::save(DocumentName document, Buffer content) {
  const ProfileId owner = owner_of(document);
  return ask([owner, game = borrower_.game, quota = borrower_.quota, document = std::move(document),
              content = std::move(content)](Store& store) -> JobResult {
    if (!store.documents().save(owner, game, document, content, quota))
      return problem("the profile has no room for it", document.name);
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
  return ask([file = borrower_.home_file, job = std::move(job)](Store& store) {
    JobResult result = job(store.documents().path_of(file));
    if (!result)
      log_event(Severity::error, "file_failed", {{"file", file}, {"cause", result.error().text()}});
    return result;
  });
}

ProfileId LentServices::owner_of(const DocumentName& document) const {
  return document.person ? ProfileId{std::to_underlying(*document.person)} : borrower_.maker;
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
