#pragma once

#include "dungeon/sim/world.hpp"

namespace parlor::dungeon {

struct Threat {
  Blow blow;  ///< Before armour.
  const Traits* traits = nullptr;
};

/// Every blow that will fall on a visible cell in the next turn: those of mobs, hazards, fire and gas.
std::vector<Threat> visible_threats(const World& world);
/// The damage that one hero would take, with each cell once.
std::vector<Blow> threats_to(const World& world, const Hero& hero, const std::vector<Threat>& threats);

}  // namespace parlor::dungeon
