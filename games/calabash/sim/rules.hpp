// data/rules.toml, once read. That file says what each number means.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "calabash/shared/formation.hpp"
#include "calabash/shared/terrain.hpp"
#include "calabash/shared/unit.hpp"
#include "calabash/shared/zone.hpp"

namespace parlor::calabash {

enum class Targets : std::uint8_t { foes, friends, kin };

enum class Element : std::uint8_t { none, earth, fire, water, ice, wind, venom };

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
  Element element = Element::none;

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

/// A boss enters it when its share of health falls below `below`.
struct BossPhase {
  float below = 0;
  std::vector<UnitId> summons;
  int haste = 0;
};

enum class Casting : std::uint8_t { present, in_reserve, absent };

struct Fighter : Stats {
  std::string id;
  UnitRole role = UnitRole::fighter;
  std::vector<Skill> skills;  ///< By slot.
  // A chapter sets these.
  Casting casting = Casting::present;
  int level = 1;
  std::vector<BossPhase> phases;  ///< After its first.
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
  float aiming = 0;
  float rolling = 0;
};

struct Combo {
  std::string id;
  Status status{};
  Element element{};
  int attack = 0;
  std::optional<Status> leaves;
  Ticks time = 0;
  int power = 0;
};

struct DodgeRules {
  int cells = 0;  ///< Zero if nobody can.
  Ticks time = 0;
  Ticks cooldown = 0;
};

/// All zero in Classic.
struct CloseQuarters {
  float point_blank = 0;
  float radius = 0;
  int exposure = 0;
};

struct TerrainRules {
  float wading = 1;
  Ticks soaked = 0;
  int lava = 0;
  float spotting = 0;
  Ticks revealed = 0;
  int peach_heal = 0;
  int peach_power = 0;
  Ticks peach_time = 0;
  Ticks peach_regrows = 0;
};

struct GoalRules {
  float radius = 0;
  Ticks hold = 0;
  Ticks pace = 0;
  std::array<Ticks, both_sides.size()> returns{};
};

struct Arena {
  std::string id;
  std::uint8_t scenery = 0;  ///< A `Scenery` of calabash.fbs.
  Terrain terrain;
};

struct Boss {
  UnitId unit{};
  int health = 0;
  std::vector<BossPhase> phases;
};

struct Chapter {
  std::size_t arena = 0;
  Goal goal{};
  UnitId star{};
  std::vector<UnitId> cast;  ///< Of both sides.
  float foe_health = 1;
  std::vector<Boss> bosses;
};

enum class Mode : std::uint8_t { heroes, duel, classic };

/// What a room has chosen for one match.
struct Scenario {
  Mode mode = Mode::duel;
  Arena arena;
  Goal goal = Goal::rout;
  int best_of = 1;
  int chapter = 0;  ///< From 1, or zero outside the campaign.

  [[nodiscard]] bool is_duel() const { return mode != Mode::heroes; }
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

  DodgeRules dodge;
  CloseQuarters close_quarters;
  TerrainRules terrain;
  std::vector<Combo> combos;
  std::array<GoalRules, goal_names.size()> goals;
  std::vector<Arena> arenas;
  std::vector<Chapter> chapters;
  Scenario scenario;

  Stats classic;
  std::array<Fighter, unit_count> fighters;
  std::array<UnitId, both_sides.size()> steered_first{};
  std::vector<NamedFormation> formations;

  Difficulty squad_skill{};
  std::array<BotSkill, difficulty_names.size()> bot_skill;
  std::array<BotSkill, difficulty_names.size()> leader_skill;  ///< Of the units that the computer steers.
  BotSkill expert;

  const Fighter& operator[](UnitId id) const { return fighters[index(id)]; }
  const BotSkill& operator[](Difficulty difficulty) const { return bot_skill[index(difficulty)]; }
  [[nodiscard]] const Skill& skill(UnitId id, Slot slot) const { return (*this)[id].skills[index(slot)]; }
  [[nodiscard]] const Formation& default_formation() const { return formations.front().cells; }

  [[nodiscard]] const GoalRules& goal() const { return goals[index(scenario.goal)]; }
  /// How many people can play on that side.
  [[nodiscard]] int seats_of(Side side) const;

  /// The same rules in Classic: every unit alike, with no skills, levels, dodge or terrain.
  [[nodiscard]] Rules as_classic() const;
  [[nodiscard]] Rules with(Scenario chosen) const;
  /// `number` counts from 1.
  [[nodiscard]] Rules for_chapter(int number) const;
};

}  // namespace parlor::calabash
