#pragma once

#include <algorithm>
#include <list>
#include <optional>
#include <set>
#include <vector>

#include "host/match_runner.hpp"

namespace parlor {

/// The matches that a room plays at one time: usually one, and several for a race or a tournament.
struct Round {
  std::list<MatchRunner> matches;
  bool takes_latecomers = false;  ///< A free seat in its one match is open to whoever comes.
  bool is_for_tournament = false;
  bool is_scored = false;  ///< It has been added to the evening.
  std::set<PersonId> erased;  ///< Whose profiles have been deleted since it began.

  [[nodiscard]] bool exists() const { return !matches.empty(); }
  [[nodiscard]] bool is_over() const { return std::ranges::all_of(matches, &MatchRunner::is_over); }
  [[nodiscard]] bool has_unsaved_work() const {
    return std::ranges::any_of(matches, &MatchRunner::has_unsaved_work);
  }
  [[nodiscard]] bool cannot_save() const { return std::ranges::any_of(matches, &MatchRunner::cannot_save); }

  /// Null if there is none.
  MatchRunner* find(std::uint8_t channel);
  /// The match whose step is due first. Null if all are idle.
  MatchRunner* next_to_step();
  /// Those that are not over, beginning with the one after `after`, which may be null.
  std::vector<MatchRunner*> running(const MatchRunner* after = nullptr);
  /// The sum over its matches.
  [[nodiscard]] Duration mean_tick_time() const;

  enum class Unfinished : bool { count, skip };
  /// Of its matches, which must all be over. One that was stopped counts only if it has places or scores to
  /// go by, and never if it is saved to be continued.
  [[nodiscard]] std::vector<PersonResult> results(Unfinished unfinished) const;
};

}  // namespace parlor
