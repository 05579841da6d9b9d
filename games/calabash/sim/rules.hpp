// data/rules.toml, once read. That file says what each number means.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "calabash/shared/formation.hpp"
#include "calabash/shared/unit.hpp"

namespace parlor::calabash {

enum class Area : std::uint8_t { self, target, around, spot, cone, line };
enum class Targets : std::uint8_t { foes, friends, kin };

struct Effect {
  Area area{};
  float size = 0;
  Targets on = Targets::foes;
  Ticks delay = 0;
  int pulses = 1;

  int attack = 0;
  int heal = 0;
  int push = 0;
  Ticks leap = 0;
  std::optional<Status> status;
  Ticks time = 0;
  int power = 0;

  [[nodiscard]] bool hostile() const { return area != Area::self && on == Targets::foes; }
};

struct Skill {
  std::string id;
  Ticks cooldown = 0;
  float range = 0;
  std::vector<Effect> effects;

  /// Whether it can be cast only with a foe in range.
  [[nodiscard]] bool needs_target() const {
    return std::ranges::any_of(effects, [](const Effect& effect) { return effect.area == Area::target; });
  }
};

enum class UnitRole : std::uint8_t { fighter, guard, healer };

struct Stats {
  int health = 0;
  int attack = 0;
  int defence = 0;
  float range = 0;
  Ticks step = 0;
  Ticks reload = 0;
};

struct Fighter : Stats {
  std::string id;
  UnitRole role = UnitRole::fighter;
  std::vector<Skill> skills;  ///< By slot.
};

struct NamedFormation {
  std::string id;
  Formation cells;
};

struct BotSkill {
  Ticks reaction = 0;
  float dodging = 0;
  Ticks hesitation = 0;
  Ticks skill_delay = 0;
  float teamwork = 0;
};

struct Rules {
  Ticks countdown = 0;
  Ticks fatigue_after = 0;
  float fatigue = 0;
  float steered_reload = 0;
  Ticks shove_time = 0;
  float shot_speed = 0;  ///< In cells a tick.
  float hit_radius = 0;

  std::vector<int> levels;
  int fall_bonus = 0;
  int second_skill_level = 0;
  float growth = 0;

  Stats classic;
  std::array<Fighter, unit_count> fighters;
  std::array<UnitId, both_sides.size()> steered_first{};
  std::vector<NamedFormation> formations;

  Difficulty squad_skill{};
  std::array<BotSkill, difficulty_names.size()> bot_skill;

  const Fighter& operator[](UnitId id) const { return fighters[index(id)]; }
  const BotSkill& operator[](Difficulty difficulty) const { return bot_skill[index(difficulty)]; }
  [[nodiscard]] const Skill& skill(UnitId id, Slot slot) const { return (*this)[id].skills[index(slot)]; }
  [[nodiscard]] const Formation& default_formation() const { return formations.front().cells; }

  /// The same rules in Classic: every unit alike, with no skills and no levels.
  [[nodiscard]] Rules as_classic() const {
    Rules plain = *this;
    plain.levels.clear();
    for (Fighter& fighter : plain.fighters) fighter = {classic, fighter.id};
    return plain;
  }
};

}  // namespace parlor::calabash
