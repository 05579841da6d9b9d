#pragma once

#include "royale/bots/blackboard.hpp"
#include "royale/bots/path_follower.hpp"

namespace parlor::royale {

/// Plays a seat. It knows only its snapshots and its own body, and acts only through commands.
class Bot {
 public:
  static constexpr std::size_t views_per_thought = 3;

  Bot(const Rules& rules, const Map& map, const MatchFacts& match, Vec2 spawn, Difficulty difficulty,
      Random random);

  /// Runs the behaviour tree, and keeps its plan until the next call.
  void think(const Snapshot& snapshot, const Terrain& remembered, PathFinder& paths);
  /// The command that follows the plan for one tick.
  Command act(const Body& body, Tick now);

  [[nodiscard]] Difficulty difficulty() const { return difficulty_; }

 private:
  void set_course(const Body& body, PathFinder& paths);

  const Rules* rules_;
  Difficulty difficulty_;
  Terrain known_terrain_;  ///< The walls, and the obstacles of the chunks that its view has reached.
  Blackboard blackboard_;
  PathFollower path_follower_;
  Aimer aimer_;
  Plan plan_;
  Vec2 steering_;
};

}  // namespace parlor::royale
