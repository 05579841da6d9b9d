#pragma once

#include "royale/bots/legs.hpp"
#include "royale/bots/mind.hpp"

namespace parlor::royale {

/// Plays a seat. It knows only its snapshots and its own body, and acts only through commands.
class Bot {
 public:
  static constexpr std::size_t views_per_thought = 3;

  Bot(const Rules& rules, const Map& map, Difficulty difficulty, Random random);

  /// Decides what to do until the next thought.
  void think(const Snapshot& snapshot, const Terrain& remembered, PathFinder& paths);
  /// Carries the decision on by one tick.
  Command act(const Body& body, Tick now);

  [[nodiscard]] Difficulty difficulty() const { return difficulty_; }

 private:
  void set_course(const Body& body, PathFinder& paths);

  const Rules* rules_;
  Difficulty difficulty_;
  Terrain charted_;  ///< The walls, and the obstacles of the chunks that its view has reached.
  Mind mind_;
  Legs legs_;
  Hands hands_;
  Plan plan_;
  Vec2 steering_;
};

}  // namespace parlor::royale
