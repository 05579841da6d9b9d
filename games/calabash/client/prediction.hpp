// Client-side prediction of the steered unit, which moves from cell to cell. Each command is applied at once
// and kept until the host acknowledges it. On each view the client restarts from the host's scene and replays
// the pending commands, which gives the cell that the unit should be heading for. The drawn stride runs on
// the page's own ticks, so a step begins in the frame in which the key goes down. If the replayed cell
// differs from the stride's goal, the prediction was wrong, and the stride is diverted to that cell over a
// few ticks.

#pragma once

#include <deque>

#include "calabash/client/match_info.hpp"
#include "calabash/shared/command.hpp"
#include "client/client.hpp"

namespace parlor::calabash {

class Prediction {
 public:
  explicit Prediction(const MatchInfo& match_info) : match_info_(&match_info) {}

  /// Starts again from a view for one pilot, replaying the commands that are not yet done.
  void reconcile(const Snapshot& latest, std::uint32_t commands_done, Ticks now);
  void issue(const Command& command, Ticks now);
  /// Issues a step if the unit is free to take it now, and says whether it did.
  bool try_step(Heading heading, Ticks now);
  bool try_dodge(Heading heading, Ticks now);

  [[nodiscard]] const Selection& selection() const { return pilot_.selection; }
  [[nodiscard]] const Stride& stride() const { return stride_; }
  [[nodiscard]] bool can_issue() const;
  [[nodiscard]] PredictionErrors errors() const { return errors_; }

 private:
  [[nodiscard]] bool can_move() const;
  void replay(Ticks now);
  void replay_move(const Command& command);

  const MatchInfo* match_info_;
  Snapshot expected_;  ///< The latest view, with units in the cells to which the pending steps lead.
  Snapshot confirmed_;
  std::deque<Command> pending_;
  Pilot pilot_;
  Ticks round_began_ = 0;
  Stride stride_;
  PredictionErrors errors_;
};

}  // namespace parlor::calabash
