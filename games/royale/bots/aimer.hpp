#pragma once

#include <optional>

#include "core/random.hpp"
#include "royale/shared/body.hpp"

namespace parlor::royale {

/// An aim target, as it was last seen.
struct AimTarget {
  Vec2 position;
  Vec2 velocity;
  Tick seen_at{};
  bool shoot = false;
  bool is_player = true;
};

/// Aims and fires as a person does: turning takes time, the aim wanders, and shots come in bursts.
class Aimer {
 public:
  Aimer(const Rules& rules, const Skill& skill) : rules_(&rules), skill_(&skill) {}

  /// Sets the aim and trigger. With no mark, the bot looks where it walks.
  void work(const Body& body, const std::optional<AimTarget>& mark, Vec2 walk, Tick now, Random& random,
            Command& command);

 private:
  [[nodiscard]] Angle toward(const Body& body, const AimTarget& mark, Tick now) const;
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
