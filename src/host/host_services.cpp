#include "host/host_services.hpp"

#include "host/log.hpp"

namespace parlor {

void HostServices::save(SavedGame game) {
  if (const auto writer = storage_.writer.lock()) writer->save(std::move(game));
}

void HostServices::finish(std::vector<Score> scores) {
  if (const auto writer = storage_.writer.lock()) writer->finish(std::move(scores));
}

Ticket HostServices::run(std::function<JobResult()> job) {
  loop_.offload(Loop::Lane::jobs, [job = std::move(job), answer = next_answer()]() -> Loop::Callback {
    return [answer, result = attempt(job)] { answer(result); };
  });
  return Ticket{issued_};
}

Ticket HostServices::use_home(std::function<JobResult(const std::filesystem::path&)> job) {
  auto query = [file = storage_.home_file, job = std::move(job)](Store& store) {
    JobResult result = job(store.documents().path_of(file));
    if (!result) {
      log_event(Severity::error, "file_failed", {{"file", file}, {"cause", result.error().text()}});
      store.recover_from_failed_write();
    }
    return result;
  };
  records_.ask<JobResult>(std::move(query), [answer = next_answer()](const Expected<JobResult>& result) {
    answer(result ? *result : std::unexpected(result.error()));
  });
  return Ticket{issued_};
}

std::function<void(const JobResult&)> HostServices::next_answer() {
  return [deliver = std::weak_ptr(deliver_), ticket = Ticket{++issued_}](const JobResult& result) {
    if (const auto alive = deliver.lock()) (*alive)(ticket, result);
  };
}

}  // namespace parlor
