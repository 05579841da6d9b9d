#include "calabash/sim/aiming.hpp"

namespace parlor::calabash {

namespace {

bool knows(const Fighter& fighter, const Skill& skill) {
  return std::ranges::find(fighter.skills, skill.id, &Skill::id) != fighter.skills.end();
}

}  // namespace

bool is_ready(const Scene& scene, const Rules& rules, UnitId id, Slot slot, Ticks wait) {
  const Unit& unit = scene[id];
  const bool unlocked = slot == Slot::first || unit.level >= rules.second_skill_level;
  return index(slot) < rules[id].skills.size() && unlocked &&
         scene.tick >= unit.readiness.skill_at[index(slot)] + wait;
}

Aim take_aim(const Scene& scene, UnitId caster, const Skill& skill, std::optional<UnitId> wanted) {
  const Vec2 from = centre_of(scene[caster].cell());
  const auto in_range = [&](std::optional<UnitId> foe) {
    return foe && scene[*foe].tangible() && within(scene.position(*foe), from, skill.range);
  };
  const auto foe = in_range(wanted) ? wanted : scene.nearest(foes_of(caster), from);
  if (in_range(foe)) return {centre_of(scene[*foe].cell()), foe};
  const Vec2 forward{side_of(caster) == Side::calabash ? 1.0F : -1.0F, 0};
  return {snapped(from + (foe ? unit(scene.position(*foe) - from) : forward) * skill.range)};
}

Aim aim_at(const Scene& scene, UnitId caster, const Skill& skill, Vec2 point) {
  const Vec2 from = centre_of(scene[caster].cell());
  Aim aim{within_range(from, point, skill.range)};
  std::vector<UnitId> in_range;
  std::ranges::copy_if(foes_of(caster), std::back_inserter(in_range),
                       [&](UnitId id) { return within(scene.position(id), from, skill.range); });
  aim.foe = scene.nearest(in_range, aim.point);
  if (aim.foe && skill.needs_target()) aim.point = centre_of(scene[*aim.foe].cell());
  return aim;
}

Blow blow_of(const Scene& scene, const Rules& rules, UnitId caster, Slot slot, std::size_t effect,
             const Aim& aim) {
  const Skill& skill = rules.skill(caster, slot);
  const Effect& what = skill.effects[effect];
  Blow blow{.caster = caster,
            .slot = slot,
            .effect = static_cast<std::uint8_t>(effect),
            .hostile = what.hostile(),
            .zone = zone_of(what.area, what.size, skill.range, centre_of(scene[caster].cell()), aim.point),
            .begins = scene.tick,
            .lands = scene.tick};
  if (what.area == Area::self) blow.subject = caster;
  if (what.area == Area::target) blow.subject = aim.foe;
  return blow;
}

std::vector<UnitId> reached_by(const Scene& scene, const Rules& rules, const Blow& blow) {
  if (blow.subject == blow.caster) return {blow.caster};
  const Skill& skill = rules.skill(blow.caster, blow.slot);
  const Effect& effect = skill.effects[blow.effect];
  std::vector<UnitId> reached;
  for (const UnitId id :
       blow.hostile || blow.subject ? foes_of(blow.caster) : squad_of(side_of(blow.caster))) {
    const bool found_out = scene[id].has(Status::hidden) ? effect.status == Status::exposed
                                                         : blow.hostile && scene[id].has(Status::concealed);
    if ((!scene[id].tangible() && !found_out) || (blow.hostile && scene[id].has(Status::dodging))) continue;
    if (effect.on == Targets::kin && !knows(rules[id], skill)) continue;
    if (blow.subject == id || blow.zone.contains(scene.position(id))) reached.push_back(id);
  }
  return reached;
}

}  // namespace parlor::calabash
