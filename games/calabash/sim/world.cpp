#include "calabash/sim/world.hpp"

namespace parlor::calabash {

World::World(const Rules& played_by) : rules(&played_by) {
  formations.fill(played_by.default_formation());
  begin_round();
}

void World::begin_round() {
  round = {.began = tick};
  terrain = rules->scenario.arena.terrain;
  objective = {.lock = rules->scenario.goal == Goal::rescue ? rules->goal().hold : 0};
  ripening.clear();
  for (const UnitId id : all_units) {
    const Fighter& fighter = (*rules)[id];
    (*this)[id] = {};
    if (fighter.casting != Casting::present) continue;
    (*this)[id] = {.presence = Presence::standing, .health = fighter.health, .level = fighter.level};
    (*this)[id].readiness.skill_at.fill(tick + rules->countdown);
  }
  for (const Side side : both_sides) {
    deploy(side, formations[index(side)]);
    (*this)[side].held = 0;
    (*this)[side].order = {};
  }
  for (Pilot& pilot : pilots) pilot.selection.steered = pilot_states[index(pilot.id)].hero;
}

void World::deploy(Side side, const Formation& formation) {
  formations[index(side)] = formation;
  // Only this squad and the terrain count, or a unit's place could tell of the other formation.
  Scene alone{.terrain = terrain};
  std::ranges::replace(alone.terrain.tiles, Tile::lava, Tile::cover);
  for (const UnitId id : squad_of(side)) {
    if (!(*this)[id].standing()) continue;
    const Vec2 wanted = centre_of(on_field(formation[place_in_squad(id)], side));
    // Of two cells that are as near, it takes the one toward its own edge.
    const Vec2 back{side == Side::calabash ? -0.1F : 0.1F, 0};
    (*this)[id].stride = Stride::standing_in(FreeCells(alone, id).free_cell_nearest(wanted + back));
    alone[id] = (*this)[id];
  }
}

std::array<UnitId, unit_count> World::turn_order() const {
  std::array order = all_units;
  if (tick % 2 == 1) std::ranges::rotate(order, order.begin() + squad_size);
  return order;
}

}  // namespace parlor::calabash
