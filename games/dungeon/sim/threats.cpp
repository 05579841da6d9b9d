#include "dungeon/sim/threats.hpp"

#include "dungeon/sim/reach.hpp"

namespace parlor::dungeon {

std::vector<Threat> visible_threats(const World& world) {
  std::vector<Threat> threats;
  const auto add = [&](const Blow& blow, const Traits& traits) {
    if (world.is_visible(blow.cell)) threats.push_back({blow, &traits});
  };
  for (const Mob& mob : world.mobs) {
    if (mob.mood != Mood::attacking) continue;
    const Attack& attack = world.species(mob).attacks[mob.attack];
    for (const Blow& blow : attack_reach(world, mob, attack, mob.facing)) add(blow, attack.traits);
  }
  const Content& content = world.content();
  if (!content.is_modern()) return threats;
  for (const Hazard& hazard : world.hazards) {
    if (!hazard.ready) continue;
    for (const Blow& blow : hazard_reach(world, hazard)) add(blow, content[hazard.item].traits);
  }
  const Spread spread = forecast(world.terrain, world.clear, world.draught());
  for (const auto& [cells, hazard] :
       {std::pair(&spread.fire, content.extras.fire), {&spread.gas, content.extras.gas}}) {
    const int damage = terrain_damage(world, hazard);
    for (const CellAmount& one : *cells) add({one.cell, damage}, content[hazard].traits);
  }
  return threats;
}

std::vector<Blow> threats_to(const World& world, const Hero& hero, const std::vector<Threat>& threats) {
  std::vector<Blow> blows;
  if (threats.empty()) return blows;
  const Traits own = worn(world.content(), hero);
  for (const auto& [blow, traits] : threats) {
    const int damage = damage_to_hero(own, *traits, blow.damage);
    if (const auto known = std::ranges::find(blows, blow.cell, &Blow::cell); known != blows.end()) {
      known->damage += damage;
    } else if (damage > 0) {
      blows.push_back({blow.cell, damage});
    }
  }
  return blows;
}

}  // namespace parlor::dungeon
