#pragma once

#include <optional>

#include "core/random.hpp"
#include "royale/shared/body.hpp"

namespace parlor::royale {

/// Something to point at, as it was last seen.
struct Quarry {
  Vec2 position;
  Vec2 velocity;
  Tick seen_at{};
  bool shoot = false;
  bool is_player = true;
};

/// Aims and fires as a person does: turning takes time, the aim wanders, and shots come in bursts.
class Hands {
 public:
  Hands(const Rules& rules, const Skill& skill) : rules_(&rules), skill_(&skill) {}

  /// Sets the aim and trigger. With no mark, the bot looks where it walks.
  void work(const Body& body, const std::optional<Quarry>& mark, Vec2 walk, Tick now, Random& random,
            Command& command);

 private:
  [[nodiscard]] Angle toward(const Body& body, const Quarry& mark, Tick now) const;
  bool in_burst(Tick now, Random& random);

  const Rules* rules_;
  const Skill* skill_;
  float error_ = 0;  ///< In degrees. It drifts toward `drift_to_`.
  float drift_to_ = 0;
  Tick next_drift_{};
  Tick burst_ends_ = long_ago;
  Tick rest_ends_ = long_ago;
};

}  // namespace parlor::royale
