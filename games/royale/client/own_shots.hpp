#pragma once

#include <span>
#include <vector>

#include "royale/shared/snapshot.hpp"

namespace parlor::royale {

/// Predicts the player's own shots, so that they show from the moment that they are fired. They stop at
/// whatever the screen shows in their way, but hurt nobody: the host says who was hit.
class OwnShots {
 public:
  struct Shot {
    WeaponId weapon{};
    Angle angle;
    Ray path;  ///< From the shooter.
    float flown = 0;
    float last_step = 0;
  };

  void fire(const Body& body, const MoveResult& move_result, const Rules& rules);
  /// One tick. Adds an effect for each shot that meets a wall or an obstacle.
  void fly(const Terrain& terrain, std::span<const SeenPlayer> players, const Rules& rules,
           std::vector<SeenEffect>& effects);

  [[nodiscard]] std::span<const Shot> in_flight() const { return shots_; }
  /// How many have met an enemy on this screen.
  [[nodiscard]] int hits() const { return hits_; }

 private:
  std::vector<Shot> shots_;
  int hits_ = 0;
};

}  // namespace parlor::royale
