#include "host/host_services.hpp"

#include <utility>

#include "engine/pack.hpp"
#include "host/errors.hpp"
#include "host/log.hpp"
#include "store/progress.hpp"

namespace parlor {

void HostServices::save(SavedGame game) {
  game.tallies = scoresheet_.tallies();
  if (const auto writer = writer_.lock()) writer->save(std::move(game));
}

void HostServices::finish(std::vector<Score> scores) {
  scores_ = std::move(scores);
  // A pack has boards of its own, which it keeps when it is changed.
  for (Score& score : scores_) {
    if (!selection_.pack.game) break;
    score.board += "+" + selection_.pack.game->pack()->name;
  }
  if (const auto writer = writer_.lock()) writer->finish(scores_, scoresheet_.totals());
}

void HostServices::read_progress(PersonId person, std::function<void(const Progress&)> done) {
  auto query = [person, game = selection_.game, done = std::move(done)](Store& store) -> Job::Completion {
    return [done, progress = progress_of(store, ProfileId{std::to_underlying(person)}, *game)] {
      done(progress);
    };
  };
  // The store has logged the failure.
  store_.ask<Job::Completion>(std::move(query), completer({.on_error = [](const Error& /*failure*/) {}}));
}

void HostServices::submit(Job job) {
  auto work = std::exchange(job.work, {});
  // The work may refer to the game's rules, and outlast the room whose pack they are.
  loop_.offload(Loop::Pool::jobs,
                [game = selection_.game, work = std::move(work), complete = completer(std::move(job))]()
                    -> Loop::Callback { return [complete, result = attempt(work)] { complete(result); }; });
}

void HostServices::WorldFileReads::submit(Job job) {
  job.work = [edited = services.world_file_.edited, work = std::move(job.work)] {
    const std::scoped_lock in_use(edited->mutex);
    return work();
  };
  services.submit(std::move(job));
}

void HostServices::StoredWorldFile::submit(Job job) {
  // If the query is run again, only the storing is repeated.
  auto query = [game = services.selection_.game, file = name, edited = edited,
                work = std::exchange(job.work, {}),
                result = std::make_shared<std::optional<JobResult>>()](Store& store) {
    if (!*result) {
      edited->prepare();
      const std::scoped_lock in_use(edited->mutex);
      if (const JobResult& done = result->emplace(attempt(work)); !done) {
        log_event(Severity::error, "file_failed", {{"file", file}, {"cause", done.error().text()}});
        store.recover_from_failed_write();
      }
    }
    edited->store_changes();
    return result->value();
  };
  auto then = [complete = services.completer(std::move(job))](const Expected<JobResult>& result) {
    complete(result ? *result : std::unexpected(result.error()));
  };
  services.store_.ask<JobResult>(std::move(query), std::move(then));
}

void HostServices::StoredWorldFile::read_document(std::string id, std::string kind,
                                                  std::function<void(Expected<Buffer>)> done) {
  auto query = [id = std::move(id), kind = std::move(kind),
                game = std::string(services.selection_.game->id()), done](Store& store) -> JobResult {
    const auto document = store.documents().find(id);
    if (!document || document->game != game || document->kind != kind)
      return std::unexpected(errors::no_such_document());
    return [done, content = store.documents().content(*document)] { done(content); };
  };
  const Job job{
      .on_error = [done = std::move(done)](Error error) { done(std::unexpected(std::move(error))); }};
  services.store_.ask<JobResult>(std::move(query),
                                 [complete = services.completer(job)](const Expected<JobResult>& result) {
                                   complete(result ? *result : std::unexpected(result.error()));
                                 });
}

std::function<void(const HostServices::JobResult&)> HostServices::completer(Job job) const {
  return [deliver = std::weak_ptr(deliver_), job = std::move(job)](const JobResult& result) {
    if (const auto alive = deliver.lock()) (*alive)([&] { job.complete(result); });
  };
}

}  // namespace parlor
