#include "calabash/sim/match_info_writer.hpp"

#include "calabash_generated.h"
#include "core/mapped.hpp"

namespace parlor::calabash {

namespace {

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

/// The limits on a rules file keep every count within 16 bits.
std::uint16_t narrow(int count) { return static_cast<std::uint16_t>(count); }

std::uint8_t to_byte(auto count) { return static_cast<std::uint8_t>(count); }

/// Of its first effect that reaches beyond the caster. What happens round a caster who leaps is at the aim.
std::pair<Area, float> aimed_area(const Skill& skill) {
  bool leaps = false;
  for (const Effect& effect : skill.effects) {
    leaps = leaps || effect.leap > 0;
    if (effect.area == Area::around && leaps) return {Area::spot, effect.size};
    if (effect.area != Area::self) return {effect.area, effect.size};
  }
  return {leaps ? Area::target : Area::self, 0};
}

Offset<fb::Skill> pack(const Skill& skill, FlatBufferBuilder& builder) {
  Effect total;
  for (const Effect& effect : skill.effects) {
    total.attack += effect.attack;
    total.heal += effect.heal;
    if (effect.power > 0) total.power = effect.power;
    if (total.time == 0) total.time = effect.time;
  }
  const auto [area, size] = aimed_area(skill);
  return fb::CreateSkillDirect(builder, skill.id.c_str(), narrow(skill.cooldown), skill.range,
                               skill.needs_target(), narrow(total.attack), narrow(total.heal),
                               narrow(total.power), narrow(total.time), static_cast<fb::Area>(area), size,
                               static_cast<fb::Element>(skill.element));
}

Offset<fb::Fighter> pack(const Fighter& fighter, FlatBufferBuilder& builder) {
  const auto skills = mapped(fighter.skills, [&](const Skill& skill) { return pack(skill, builder); });
  return fb::CreateFighterDirect(builder, fighter.id.c_str(), narrow(fighter.health), narrow(fighter.attack),
                                 narrow(fighter.defence), fighter.range, narrow(fighter.step),
                                 narrow(fighter.reload), &skills, fighter.casting == Casting::absent,
                                 fighter.phases.empty() ? 0 : to_byte(fighter.phases.size() + 1));
}

Offset<fb::Formation> pack(const NamedFormation& formation, FlatBufferBuilder& builder) {
  std::vector<fb::Cell> cells;
  for (const TilePos cell : formation.cells) cells.emplace_back(cell.x, cell.y);
  return fb::CreateFormationDirect(builder, formation.id.c_str(), &cells);
}

Offset<fb::Scenario> pack_scenario(const Rules& rules, FlatBufferBuilder& builder) {
  const Scenario& scenario = rules.scenario;
  if (scenario.mode == Mode::classic) return {};
  const auto combos = mapped(rules.combos, [&](const Combo& combo) {
    return fb::CreateComboDirect(builder, combo.id.c_str(),
                                 std::string(status_names[index(combo.status)]).c_str(),
                                 static_cast<fb::Element>(combo.element));
  });
  return fb::CreateScenarioDirect(
      builder, scenario.arena.id.c_str(), static_cast<fb::Scenery>(scenario.arena.scenery),
      static_cast<fb::Goal>(scenario.goal), rules.goal().radius, narrow(rules.goal().hold),
      to_byte(scenario.best_of), scenario.is_duel(), to_byte(scenario.chapter),
      to_byte(rules.steered_first[0]), rules.terrain.wading, to_byte(rules.dodge.cells),
      narrow(rules.dodge.time), narrow(rules.dodge.cooldown), &combos);
}

}  // namespace

Buffer write_match_info(const Rules& rules) {
  FlatBufferBuilder builder;
  const auto packed = [&](const auto& item) { return pack(item, builder); };
  const auto fighters = mapped(rules.fighters, packed);
  const auto formations = mapped(rules.formations, packed);
  const auto levels = mapped(rules.levels, narrow);
  const auto scenario = pack_scenario(rules, builder);
  builder.Finish(fb::CreateMatchInfoDirect(
      builder, field.width(), field.height(), home_ground.width(), ticks_per_second, narrow(rules.countdown),
      narrow(rules.fatigue_after), rules.shot_speed, &levels,
      static_cast<std::uint8_t>(rules.second_skill_level), &fighters, &formations, scenario));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

}  // namespace parlor::calabash
