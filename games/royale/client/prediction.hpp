// Client-side prediction with server reconciliation. Each command moves the player's body at once, by the
// same `advance` that the host runs, and is kept until the host acknowledges it. Each view holds the host's
// body and says how many commands it has run: the client restarts from that body and replays the rest. If it
// ends up somewhere else, the difference is the prediction error. The body takes the correction at once, and
// the drawn position keeps the error as an offset that decays over about 0.1 s.

#pragma once

#include <deque>

#include "client/client.hpp"
#include "royale/shared/body.hpp"

namespace parlor::royale {

/// One's own player, ahead of the host: the last body that the host confirmed, plus every command since.
class Prediction {
 public:
  Prediction(const Terrain& terrain, const Rules& rules) : terrain_(&terrain), rules_(&rules) {}

  MoveResult apply(const Command& command);
  /// Starts again from the host's body, replaying the commands that it has not yet run.
  void reconcile(const Body& confirmed, std::uint32_t commands_done);
  /// Decays the offset that is left from earlier corrections.
  void decay_error(float seconds);

  [[nodiscard]] const Body& body() const { return body_; }
  /// `fraction` of the way through the last command, with corrections spread over time.
  [[nodiscard]] Vec2 drawn_position(float fraction) const {
    return body_.position - last_step_ * (1 - fraction) + drawn_offset_;
  }
  [[nodiscard]] std::size_t unconfirmed() const { return pending_.size(); }
  [[nodiscard]] PredictionErrors errors() const { return errors_; }

 private:
  const Terrain* terrain_;
  const Rules* rules_;
  Body body_;
  bool placed_ = false;
  std::deque<Command> pending_;
  Vec2 last_step_;
  Vec2 drawn_offset_;
  PredictionErrors errors_;
};

}  // namespace parlor::royale
