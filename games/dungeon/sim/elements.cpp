#include "dungeon/sim/elements.hpp"

#include "dungeon/sim/damage.hpp"

namespace parlor::dungeon {

namespace {

/// With an `ignite` of 1 it lights only what burns. With more, flames stay on bare floor for that many turns.
void set_alight(World& world, TilePos cell, int strength) {
  const Ground ground = world.terrain[cell];
  if (ground == Ground::ice) return world.set_ground(cell, Ground::water);
  int turns = burn_time(ground) > 0 ? burn_time(ground) + 1 : 0;
  if (turns > 0) world.set_ground(cell, Ground::plain);
  if (ground == Ground::plain && strength > 1) turns = strength;
  world.terrain.fire.raise(cell, std::max(turns, world.terrain.gas[cell] > 0 ? 1 : 0));
}

void lay_ground(World& world, TilePos cell, Ground laid) {
  const Ground ground = world.terrain[cell];
  if (!is_loose(ground) || (ground == Ground::water && laid != Ground::ice)) return;
  world.set_ground(cell, laid);
  if (burn_time(laid) == 0) return world.terrain.fire.remove(cell);
  if (world.terrain.fire[cell] > 0) set_alight(world, cell, 1);
}

void hurt_whoever_is_in(World& world, TilePos cell, ItemId hazard, int damage) {
  const Traits& traits = world.content()[hazard].traits;
  if (Hero* hero = world.hero_at(cell))
    hurt_hero(world, *hero, {.hazard = hazard}, damage_to_hero(worn(world.content(), *hero), traits, damage));
  Mob* mob = world.mob_at(cell);
  if (mob == nullptr || is_proof(world.species(*mob).traits, traits)) return;
  hurt_mob(world, *mob, damage, nullptr);
  if (mob->health > 0) afflict(world, *mob, traits, cell);
}

}  // namespace

void spill(World& world, TilePos cell, const Traits& traits) {
  if (!world.content().is_modern() || !world.open.has(cell)) return;
  if (traits.lays != Ground::plain) lay_ground(world, cell, traits.lays);
  if (traits.has(Trait::freeze)) {
    world.terrain.fire.remove(cell);
    if (world.terrain[cell] == Ground::water) world.set_ground(cell, Ground::ice);
  }
  if (traits.has(Trait::push)) world.terrain.gas.remove(cell);
  if (traits.has(Trait::gas) && world.clear.has(cell)) world.terrain.gas.raise(cell, traits[Trait::gas]);
  if (traits.has(Trait::ignite)) set_alight(world, cell, traits[Trait::ignite]);
  if (traits.has(Trait::shock) && world.terrain[cell] == Ground::water)
    world.events.push_back({EventKind::Shocked, cell, cell});
}

void break_decoration(World& world, TilePos cell) {
  const Prop* found = world.is_blocked(cell) ? world.prop_at(cell, PropKind::decoration) : nullptr;
  if (found == nullptr) return;
  const ItemId loot = found->item;
  world.remove_prop(*found);
  world.events.push_back({EventKind::Broke, cell, cell});
  if (loot == ItemId::none) return;
  if (world.content()[loot].kind == ItemKind::hazard) {
    world.hazards.push_back({loot, cell});
  } else {
    world.add_prop({PropKind::item, cell, loot});
  }
}

bool spring_trap(World& world, TilePos cell, Facing facing) {
  const Prop* trap = world.is_trapped(cell) ? world.prop_at(cell, PropKind::trap) : nullptr;
  if (trap == nullptr) return false;
  world.hazards.push_back({trap->item, cell, facing});
  world.events.push_back({EventKind::Triggered, cell, cell, 0, std::to_underlying(trap->item)});
  if (world.is_visible(cell)) world.meet(trap->item);
  world.remove_prop(*trap);
  return true;
}

void spread_elements(World& world) {
  const ModernRules& rules = world.content().extras;
  const auto [fire, gas] = forecast(world.terrain, world.clear, world.draught());
  world.terrain.fire.assign(fire);
  world.terrain.gas.assign(gas);
  const int burn = terrain_damage(world, rules.fire);
  for (const auto& [cell, turns] : fire) {
    if (burn_time(world.terrain[cell]) > 0) world.set_ground(cell, Ground::plain);
    break_decoration(world, cell);
    hurt_whoever_is_in(world, cell, rules.fire, burn);
  }
  const int choke = terrain_damage(world, rules.gas);
  for (const auto& [cell, thickness] : gas) hurt_whoever_is_in(world, cell, rules.gas, choke);
}

}  // namespace parlor::dungeon
