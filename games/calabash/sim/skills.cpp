#include "calabash/sim/aiming.hpp"
#include "calabash/sim/damage.hpp"
#include "calabash/sim/step.hpp"

namespace parlor::calabash {

namespace {

Effect at_level(Effect effect, int level, float growth) {
  const float factor = 1 + growth * static_cast<float>(level - 1);
  for (int* number : {&effect.attack, &effect.heal, &effect.power, &effect.time}) {
    *number = round_to_int(static_cast<float>(*number) * factor);
  }
  return effect;
}

/// Away from `source`, or toward it for a negative count, until something is in the way.
void shove(World& world, UnitId id, Vec2 source, int cells) {
  const FreeCells free_cells(world, id);
  Stride& stride = world[id].stride;
  TilePos cell = stride.to;
  for (int left = std::abs(cells); left > 0; --left) {
    const Vec2 outward = centre_of(cell) - source;
    const Heading way = heading_along(cells > 0 ? outward : -outward);
    if (!free_cells.allow(cell, way)) break;
    cell = cell + way;
  }
  if (cell != stride.to) stride = stride.diverted(cell, world.tick, world.rules->shove_time);
}

void leap(World& world, UnitId id, Vec2 point, Ticks time) {
  // Of the cells beside a foe, this favours the one on the near side.
  const Vec2 short_of_it = point + unit(world.position(id) - point) * 0.25F;
  Stride& stride = world[id].stride;
  stride = stride.diverted(FreeCells(world, id).free_cell_nearest(short_of_it), world.tick, time);
}

/// An element that meets its status uses that up, and does more.
void combine(World& world, UnitId id, Element element, Source source) {
  const std::vector<Combo>& combos = world.rules->combos;
  const auto combo = std::ranges::find_if(
      combos, [&](const Combo& one) { return one.element == element && world[id].has(one.status); });
  if (combo == combos.end()) return;
  world[id][combo->status] = {};
  world.events.push_back(
      {EventKind::combo, id, source.by, source.slot, static_cast<int>(combo - combos.begin())});
  if (combo->attack > 0) hit(world, id, combo->attack, source);
  if (combo->leaves && world[id].standing())
    apply_status(world, id, *combo->leaves, {world.tick + combo->time, combo->power, source.by});
}

void affect(World& world, UnitId id, const Effect& effect, const Blow& blow) {
  const Source source{blow.caster, blow.slot};
  const Element element = blow.hostile ? world.rules->skill(blow.caster, blow.slot).element : Element::none;
  if (blow.hostile) reveal(world, id);
  if (element != Element::none && !world[id].has(Status::invulnerable)) combine(world, id, element, source);
  if (effect.heal > 0) heal(world, id, effect.heal, source);
  if (effect.attack > 0) hit(world, id, effect.attack, source);
  if (!world[id].standing() || (blow.hostile && world[id].has(Status::invulnerable))) return;
  if (element == Element::water)
    apply_status(world, id, Status::soaked, {world.tick + world.rules->terrain.soaked, 0, blow.caster});
  if (effect.status)
    apply_status(world, id, *effect.status, {world.tick + effect.time, effect.power, blow.caster});
  if (effect.push != 0)
    shove(world, id, effect.push > 0 ? blow.zone.from : blow.zone.pull_centre(), effect.push);
}

void land(World& world, const Blow& blow) {
  const Rules& rules = *world.rules;
  if (!world[blow.caster].standing()) return;
  Effect effect = at_level(rules.skill(blow.caster, blow.slot).effects[blow.effect], world[blow.caster].level,
                           rules.growth);
  const std::vector<UnitId> reached = reached_by(world, rules, blow);
  if (effect.on == Targets::kin) effect.power *= static_cast<int>(reached.size());
  if (effect.area != Area::self) {
    world.events.push_back({.kind = EventKind::struck,
                            .unit = blow.caster,
                            .by = blow.caster,
                            .slot = blow.slot,
                            .zone = blow.zone});
  }
  for (const UnitId id : reached) affect(world, id, effect, blow);
  if (!blow.hostile || effect.attack == 0) return;
  for (const TilePos cell : field) {
    if (is_crate(world.terrain[cell]) && blow.zone.contains(centre_of(cell)))
      damage_crate(world, cell, blow.caster, /*outright=*/true);
  }
}

void cast(World& world, UnitId id, const Order& order) {
  const Slot slot = *order.casts;
  const Skill& skill = world.rules->skill(id, slot);
  const Aim aim = order.aim ? aim_at(world, id, skill, *order.aim) : take_aim(world, id, skill, order.target);
  if (skill.needs_target() && !aim.foe) return;
  reveal(world, id);
  world[id].readiness.skill_at[index(slot)] = world.tick + skill.cooldown;
  world.events.push_back({.kind = EventKind::cast, .unit = id, .by = id, .slot = slot});

  for (std::size_t place = 0; place < skill.effects.size(); ++place) {
    const Effect& effect = skill.effects[place];
    if (effect.leap > 0) leap(world, id, aim.point, effect.leap);
    Blow blow = blow_of(world, *world.rules, id, slot, place, aim);
    for (int pulse = 0; pulse < effect.pulses; ++pulse) {
      blow.begins = blow.lands;
      blow.lands += effect.delay;
      world.blows.push_back(blow);
    }
  }
}

}  // namespace

void cast_skills(World& world, const Orders& orders) {
  for (const UnitId id : world.turn_order()) {
    const Order& order = orders[index(id)];
    if (order.casts && world[id].can_act() && is_ready(world, *world.rules, id, *order.casts)) {
      cast(world, id, order);
    }
  }
}

void land_blows(World& world) {
  for (const Blow& blow : world.blows) {
    if (blow.lands <= world.tick) land(world, blow);
  }
  std::erase_if(world.blows,
                [&](const Blow& blow) { return blow.lands <= world.tick || !world[blow.caster].standing(); });
}

}  // namespace parlor::calabash
