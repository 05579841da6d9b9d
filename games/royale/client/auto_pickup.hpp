#pragma once

#include <optional>
#include <vector>

#include "royale/shared/snapshot.hpp"

namespace parlor::royale {

/// For touch, where a thumb cannot be spared: takes what a player walks over, if there is no choice to make.
class AutoPickup {
 public:
  /// What the player drops in the next moment is left lying.
  void note_drop(const Snapshot& snapshot, const Rules& rules);
  std::optional<Action> next(const Body& body, const Snapshot& snapshot, const Terrain& terrain,
                             const Rules& rules);

 private:
  Tick next_at_{};
  Tick dropping_until_{};
  Key newest_before_drop_ = 0;
  std::vector<Pile> dropped_;
};

}  // namespace parlor::royale
