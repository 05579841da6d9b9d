#pragma once

#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "engine/services.hpp"

namespace parlor {

/// Services for a match that runs without a host. Saves are kept in memory. Jobs run at once, and their
/// results wait for `deliver`.
class LocalServices final : public Services {
 public:
  void save(SavedGame game) override { saved = std::move(game); }
  void finish(std::vector<Score> earned) override;
  void read_progress(PersonId person, std::function<void(const Progress&)> done) override;
  void submit(Job job) override;

  /// Completes every waiting job, in order. The matches that submitted them must still exist.
  void deliver();

  std::optional<SavedGame> saved;
  std::vector<Score> scores;
  std::map<PersonId, Progress> progress;

 private:
  std::deque<std::pair<Job, Expected<Job::Completion>>> finished_;
};

}  // namespace parlor
