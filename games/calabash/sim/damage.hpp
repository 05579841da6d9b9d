// Health, and the experience that taking and restoring it earns.

#pragma once

#include "calabash/sim/world.hpp"

namespace parlor::calabash {

/// Who did something, and by which skill if it was not a shot.
struct Source {
  UnitId by{};
  std::optional<Slot> slot;
};

/// Damage is attack less defence, and at least 1.
void hit(World& world, UnitId victim, int attack, Source source);
/// Takes health whatever the defence.
void drain(World& world, UnitId victim, int amount, UnitId by);
void heal(World& world, UnitId patient, int amount, Source source);

}  // namespace parlor::calabash
