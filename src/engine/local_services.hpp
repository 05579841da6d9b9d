#pragma once

#include <deque>
#include <utility>

#include "engine/match.hpp"
#include "engine/services.hpp"

namespace parlor {

/// Services for a match that runs without a host: what it saves is kept in memory, and jobs run on the spot.
class LocalServices final : public Services {
 public:
  void save(SavedGame game) override { saved = std::move(game); }
  void finish(std::vector<Score> earned) override;
  Ticket run(std::function<JobResult()> job) override;
  Ticket use_home(std::function<JobResult(const std::filesystem::path&)> job) override;

  std::filesystem::path home;
  std::optional<SavedGame> saved;
  std::vector<Score> scores;

  /// Hands the match every answer that is waiting.
  void deliver(Match& match);

 private:
  Ticket answer(JobResult result);

  std::deque<std::pair<Ticket, JobResult>> answers_;
  std::uint64_t issued_ = 0;
};

}  // namespace parlor
