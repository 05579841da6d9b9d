#pragma once

#include <deque>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "game/match.hpp"
#include "game/services.hpp"

namespace parlor {

/// Services for a match that runs without a host: documents are kept in memory, and jobs run on the spot.
class LocalServices final : public Services {
 public:
  Ticket load(DocumentName document) override;
  Ticket save(DocumentName document, Buffer content) override;
  Ticket run(std::function<JobResult()> job) override;
  Ticket use_home(std::function<JobResult(const std::filesystem::path&)> job) override;

  std::filesystem::path home;

  /// Hands the match every answer that is waiting.
  void deliver(Match& match);

 private:
  Ticket answer(JobResult result);

  std::map<std::tuple<std::string, std::string, std::optional<PersonId>>, Buffer> documents_;
  std::deque<std::pair<Ticket, JobResult>> answers_;
  std::uint64_t issued_ = 0;
};

}  // namespace parlor
