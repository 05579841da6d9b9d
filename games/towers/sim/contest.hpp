#pragma once

#include <vector>

#include "towers/sim/world.hpp"

namespace parlor::towers {

/// A versus match: one board for each side, all on the same map with the same waves. A side is out when its
/// castle falls. The last one wins, or the one with the most castle when time is up.
class Contest {
 public:
  Contest(const Scenario& scenario, std::size_t side_count, std::uint64_t seed);

  void step();
  [[nodiscard]] std::optional<std::size_t> winner() const;

  std::vector<World> boards;

 private:
  [[nodiscard]] std::size_t target_of(std::size_t sender, const Dispatch& dispatch);
  void deliver(std::size_t sender, const Dispatch& dispatch);
  void rank_sides();

  std::vector<std::size_t> last_targets_;  ///< By sender, for sends that go to each rival in turn.
};

}  // namespace parlor::towers
