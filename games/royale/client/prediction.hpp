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
  /// Lets what is left of earlier corrections die away.
  void relax(float seconds);

  [[nodiscard]] const Body& body() const { return body_; }
  /// `fraction` of the way through the last command, with corrections spread over time.
  [[nodiscard]] Vec2 drawn_position(float fraction) const {
    return body_.position - last_step_ * (1 - fraction) + error_;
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
  Vec2 error_;
  PredictionErrors errors_;
};

}  // namespace parlor::royale
