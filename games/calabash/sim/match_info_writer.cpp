#include "calabash/sim/match_info_writer.hpp"

#include "calabash_generated.h"
#include "core/mapped.hpp"

namespace parlor::calabash {

namespace {

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

/// The limits on a rules file keep every count within 16 bits.
std::uint16_t narrow(int count) { return static_cast<std::uint16_t>(count); }

Offset<fb::Skill> pack(const Skill& skill, FlatBufferBuilder& builder) {
  Effect total;
  for (const Effect& effect : skill.effects) {
    total.attack += effect.attack;
    total.heal += effect.heal;
    if (effect.power > 0) total.power = effect.power;
    if (total.time == 0) total.time = effect.time;
  }
  return fb::CreateSkillDirect(builder, skill.id.c_str(), narrow(skill.cooldown), skill.range,
                               skill.needs_target(), narrow(total.attack), narrow(total.heal),
                               narrow(total.power), narrow(total.time));
}

Offset<fb::Fighter> pack(const Fighter& fighter, FlatBufferBuilder& builder) {
  const auto skills = mapped(fighter.skills, [&](const Skill& skill) { return pack(skill, builder); });
  return fb::CreateFighterDirect(builder, fighter.id.c_str(), narrow(fighter.health), narrow(fighter.attack),
                                 narrow(fighter.defence), fighter.range, narrow(fighter.step),
                                 narrow(fighter.reload), &skills);
}

Offset<fb::Formation> pack(const NamedFormation& formation, FlatBufferBuilder& builder) {
  std::vector<fb::Cell> cells;
  for (const TilePos cell : formation.cells) cells.emplace_back(cell.x, cell.y);
  return fb::CreateFormationDirect(builder, formation.id.c_str(), &cells);
}

}  // namespace

Buffer write_match_info(const Rules& rules) {
  FlatBufferBuilder builder;
  const auto packed = [&](const auto& item) { return pack(item, builder); };
  const auto fighters = mapped(rules.fighters, packed);
  const auto formations = mapped(rules.formations, packed);
  const auto levels = mapped(rules.levels, narrow);
  builder.Finish(fb::CreateMatchInfoDirect(
      builder, field.width(), field.height(), home_ground.width(), ticks_per_second, narrow(rules.countdown),
      narrow(rules.fatigue_after), rules.shot_speed, &levels,
      static_cast<std::uint8_t>(rules.second_skill_level), &fighters, &formations));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

}  // namespace parlor::calabash
