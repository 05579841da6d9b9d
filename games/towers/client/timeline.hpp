#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "core/playback_clock.hpp"
#include "towers/shared/codec.hpp"

namespace parlor::towers {

/// A moment between two steps.
struct Showing {
  const Scene& from;
  const Scene& to;
  float share = 0;
  /// What the player's own orders show in: live, it is the newest scene, so that they answer at once.
  const Scene& latest;
  std::vector<Event> events;  ///< Since the last showing.
};

/// The scenes of a live game or of a replay's segment, and how far they have been played.
class Timeline {
 public:
  /// False if the view cannot be read. An opening starts the timeline afresh.
  [[nodiscard]] bool receive(Bytes view);
  [[nodiscard]] bool open_segment(Bytes segment);
  [[nodiscard]] bool open_saved_game(Bytes saved);

  /// These two need something to have been opened.
  [[nodiscard]] const MatchInfo& match_info() const { return *match_info_; }
  [[nodiscard]] const Scene& newest() const { return reports_.back().scene; }
  /// Whether the last thing received was an opening.
  [[nodiscard]] bool is_fresh() const { return fresh_; }

  /// Live: moves on by so much time, keeping about a step behind the host at any speed.
  Showing play(Millis passed);
  /// In a replay. After a jump, what happened on the way is not shown.
  Showing seek(double tick, bool jumped);

 private:
  bool add(std::optional<Report> report);
  Showing show(double moment, bool live);

  std::optional<MatchInfo> match_info_;
  std::deque<Report> reports_;  ///< One for each tick, in order.
  std::vector<Event> answers_;
  double moment_ = 0;
  bool fresh_ = false;
};

}  // namespace parlor::towers
