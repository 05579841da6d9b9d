#pragma once

#include <vector>

#include "engine/campaign.hpp"
#include "engine/jobs.hpp"
#include "engine/saves.hpp"

namespace parlor {

/// What the host does for a match: saves, scores, and jobs on a thread pool. Every call returns at once.
class Services : public JobQueue {
 public:
  /// Replaces the save in the match's slot. The host retries a failed write, and tells the players.
  virtual void save(SavedGame game) = 0;
  /// Empties the slot and appends the scores, in one transaction. `Match::note_rank` follows for each.
  virtual void finish(std::vector<Score> scores) = 0;
  /// For a game with a `campaign`. `done` is called as a job's is, unless the store fails.
  virtual void read_progress(PersonId person, std::function<void(const Progress&)> done) = 0;
};

}  // namespace parlor
