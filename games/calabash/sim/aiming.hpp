// Where a skill would go and whom it would reach. The rules ask this of the world, and bots of what they see.

#pragma once

#include "calabash/shared/scene.hpp"
#include "calabash/sim/rules.hpp"

namespace parlor::calabash {

/// Whether the unit has the skill, has unlocked it, and has had it ready for `wait`.
bool is_ready(const Scene& scene, const Rules& rules, UnitId id, Slot slot, Ticks wait = 0);

struct Aim {
  Vec2 point;  ///< Within the skill's range.
  std::optional<UnitId> foe;  ///< If one is within it.
};

/// At `wanted` if that is in range; else at the nearest foe, or as far toward it as the skill goes.
Aim take_aim(const Scene& scene, UnitId caster, const Skill& skill, std::optional<UnitId> wanted);

/// At a point, or as far toward it as the skill goes. Its foe is the one in range that is nearest to that.
Aim aim_at(const Scene& scene, UnitId caster, const Skill& skill, Vec2 point);

/// The units that a blow would affect if it landed now.
std::vector<UnitId> reached_by(const Scene& scene, const Rules& rules, const Blow& blow);

/// An effect of a skill, as a blow that lands at once.
Blow blow_of(const Scene& scene, const Rules& rules, UnitId caster, Slot slot, std::size_t effect,
             const Aim& aim);

}  // namespace parlor::calabash
