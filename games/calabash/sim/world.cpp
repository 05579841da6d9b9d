#include "calabash/sim/world.hpp"

namespace parlor::calabash {

World::World(const Rules& played_by) : rules(&played_by) {
  for (const UnitId id : all_units) {
    (*this)[id] = {.presence = Presence::standing, .health = played_by[id].health, .level = 1};
    (*this)[id].readiness.skill_at.fill(played_by.countdown);
  }
  for (const Side side : both_sides) {
    deploy(side, played_by.default_formation());
    (*this)[side].selection.steered = played_by.steered_first[index(side)];
  }
}

void World::deploy(Side side, const Formation& formation) {
  for (const UnitId id : squad_of(side)) {
    (*this)[id].stride = Stride::standing_in(on_field(formation[place_in_squad(id)], side));
  }
}

std::array<UnitId, unit_count> World::turn_order() const {
  std::array order = all_units;
  if (tick % 2 == 1) std::ranges::rotate(order, order.begin() + squad_size);
  return order;
}

}  // namespace parlor::calabash
