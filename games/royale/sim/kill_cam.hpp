#pragma once

#include <vector>

#include "royale/shared/overview.hpp"
#include "royale/sim/world.hpp"

namespace parlor::royale {

/// Records the last few seconds of everybody, over and over, so that any death can be cut from them.
class KillCamRecorder {
 public:
  explicit KillCamRecorder(const Rules& rules);

  /// On each view tick.
  void record(const World& world);
  /// The victim is dead. At least one view tick has been recorded.
  [[nodiscard]] KillCam clip(const World& world, Seat killer, Seat victim) const;

 private:
  struct Shot {
    Seat shooter{};
    SeenBullet bullet;
  };
  struct Moment {
    Tick tick{};
    std::vector<Figure> figures;
    std::vector<Shot> shots;  ///< Those fired since the moment before.
    std::vector<Effect> effects;
    std::vector<SeenGrenade> grenades;
    std::vector<SeenCar> cars;
  };

  std::vector<Moment> moments_;  ///< A ring.
  std::size_t recorded_ = 0;
  Key last_key_ = 0;
};

}  // namespace parlor::royale
