// Counts aim that a hand is unlikely to make. A fast turn alone proves nothing, since a thumb stick or a slow
// page moves the aim in jumps, and a bystander is sometimes in the way. So each count is a share of the
// chances, and is of aim that ends exactly on an enemy's head: where the player saw it, or where a bullet
// would meet it.

#pragma once

#include <vector>

#include "engine/match.hpp"
#include "royale/shared/command.hpp"
#include "royale/sim/world.hpp"

namespace parlor::royale {

struct AimCounts {
  struct Share {
    int count = 0;
    int out_of = 0;
  };

  Share turn_speed;  ///< Of the sudden turns that were made while firing with an enemy in view.
  Share reaction;  ///< Of the enemies who came into view away from the aim, and were then fired at.
  Share accuracy;  ///< Of the ticks of fire toward a distant enemy who is running across the line of fire.
};

/// Watches one player.
class AimMonitor {
 public:
  /// With each view that they are sent.
  void see(const Snapshot& view);
  /// With each of their commands, before it is run. `rewind` is how many ticks old their screen was.
  void watch(const World& world, Seat seat, const Command& command, Ticks rewind);
  void set_round_trip(Ticks ticks) { round_trip_ = ticks; }

  [[nodiscard]] const AimCounts& counts() const { return counts_; }
  [[nodiscard]] std::vector<Suspicion> suspicions() const;

 private:
  struct Enemy {
    Seat seat{};
    Tick appeared{};
    Tick last_seen{};
    bool awaits_reaction = false;
  };

  std::vector<Enemy> enemies_;
  Tick last_view_{};
  Angle aim_;
  Ticks round_trip_ = 0;
  AimCounts counts_;
};

}  // namespace parlor::royale
