#include "dungeon/sim/party.hpp"

#include "core/mapped.hpp"

namespace parlor::dungeon {

namespace {

bool is_in_danger(const World& world, const Hero& hero, const std::vector<Threat>& threats) {
  const int sight = sight_of(world.content(), hero);
  const auto is_in_sight = [&](TilePos cell) {
    return within(hero.cell, cell, sight) && clear_line(world.clear, hero.cell, cell);
  };
  const auto is_enemy = [&](const Mob& mob) {
    return mob.hostile && is_in_sight(mob.cell) && !world.is_lurking(mob);
  };
  const auto is_near = [&](const Threat& threat) { return within(hero.cell, threat.blow.cell, 1); };
  return std::ranges::any_of(threats, is_near) || std::ranges::any_of(world.mobs, is_enemy) ||
         std::ranges::any_of(world.hazards, is_in_sight, &Hazard::cell);
}

}  // namespace

std::vector<TurnState> turn_states(const World& world, const std::vector<Threat>& threats) {
  return mapped(world.heroes, [&](const Hero& hero) {
    if (!hero.is_up()) return TurnState::Down;
    if (world.heroes.size() == 1 || !is_in_danger(world, hero, threats)) return TurnState::Free;
    return hero.acted ? TurnState::Acted : TurnState::ToAct;
  });
}

std::vector<TurnState> turn_states(const World& world) {
  return turn_states(world, world.heroes.size() > 1 ? visible_threats(world) : std::vector<Threat>());
}

}  // namespace parlor::dungeon
