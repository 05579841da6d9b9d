#include "calabash/io/rules_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "calabash/io/formation_file.hpp"
#include "engine/rules_table.hpp"

namespace parlor::calabash {

namespace {

constexpr int format_version = 1;
constexpr int most_points = 5000;
constexpr float longest_range = 25;
constexpr std::size_t most_levels = 9;

constexpr auto area_names =
    std::to_array<std::string_view>({"self", "target", "around", "spot", "cone", "line"});
constexpr auto targets_names = std::to_array<std::string_view>({"foes", "friends", "kin"});
constexpr auto unit_role_names = std::to_array<std::string_view>({"fighter", "guard", "healer"});

/// Any time above zero is at least a tick.
Ticks read_time(const RulesTable& table, std::string_view key, float least, float most) {
  const float seconds = table.real(key, least, most);
  return seconds > 0 ? std::max(1, round_to_int(seconds * ticks_per_second)) : 0;
}

std::size_t place_among(const auto& names, const std::string& word, const RulesTable& table,
                        std::string_view key) {
  const auto found = std::ranges::find(names, word);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  table.refuse(key, fmt::format("{:?} is not one of {}", word, fmt::join(names, ", ")));
  return 0;
}

template <class Choice>
Choice read_choice(const RulesTable& table, std::string_view key, const auto& names) {
  return static_cast<Choice>(place_among(names, table.word(key), table, key));
}

Effect read_effect(const RulesTable& table) {
  Effect effect{.area = read_choice<Area>(table, "area", area_names)};
  if (table.has("size")) effect.size = snapped(table.real("size", 0.1F, longest_range));
  if (table.has("on")) effect.on = read_choice<Targets>(table, "on", targets_names);
  if (table.has("delay")) effect.delay = read_time(table, "delay", 0, 5);
  if (table.has("pulses")) effect.pulses = table.whole("pulses", 1, 10);
  if (table.has("attack")) effect.attack = table.whole("attack", 0, 1000);
  if (table.has("heal")) effect.heal = table.whole("heal", 0, 1000);
  if (table.has("push")) effect.push = table.whole("push", -field.width(), field.width());
  if (table.has("leap")) effect.leap = read_time(table, "leap", 0, 5);
  if (table.has("status")) effect.status = read_choice<Status>(table, "status", status_names);
  if (table.has("time")) effect.time = read_time(table, "time", 0.1F, 30);
  if (table.has("power")) effect.power = table.whole("power", 0, 200);
  return effect;
}

std::vector<Skill> read_skills(const RulesTable& skills) {
  std::vector<Skill> all;
  for (const RulesTable& table : skills.tables()) {
    Skill skill{.id = table.name(),
                .cooldown = read_time(table, "cooldown", 1, 600),
                .range = table.real("range", 1, longest_range)};
    for (const RulesTable& effect : table.table("effects").tables())
      skill.effects.push_back(read_effect(effect));
    all.push_back(std::move(skill));
  }
  return all;
}

Stats read_stats(const RulesTable& table) {
  return {.health = table.whole("health", 1, most_points),
          .attack = table.whole("attack", 0, most_points),
          .defence = table.whole("defence", 0, most_points),
          .range = table.real("range", 1.5F, longest_range),
          .step = read_time(table, "step", 0.1F, 5),
          .reload = read_time(table, "reload", 0.2F, 30)};
}

Fighter read_fighter(const RulesTable& table, std::span<const Skill> skills) {
  Fighter fighter{read_stats(table), table.name(), read_choice<UnitRole>(table, "role", unit_role_names)};
  std::vector<std::string_view> ids;
  for (const Skill& skill : skills) ids.push_back(skill.id);
  for (const std::string& word : table.words("skills", both_slots.size())) {
    fighter.skills.push_back(skills[place_among(ids, word, table, "skills")]);
  }
  return fighter;
}

void read_roster(const RulesTable& table, Side side, std::span<const Skill> skills, Rules& rules) {
  const std::vector<RulesTable> units = table.table("units").tables();
  std::vector<std::string> ids;
  for (const UnitId id : squad_of(side)) {
    rules.fighters[index(id)] = read_fighter(units.at(place_in_squad(id)), skills);
    ids.push_back(rules[id].id);
  }
  rules.steered_first[index(side)] = squad_of(side)[read_choice<std::size_t>(table, "steered_first", ids)];
}

void read_match(const RulesTable& match, const RulesTable& shots, Rules& rules) {
  rules.countdown = read_time(match, "countdown", 0, 10);
  rules.fatigue_after = read_time(match, "fatigue_after", 0, 600);
  rules.fatigue = match.real("fatigue", 0.2F, 100);
  rules.steered_reload = match.real("steered_reload", 0.1F, 1);
  rules.shove_time = read_time(match, "shove_time", 0.05F, 2);
  rules.shot_speed = shots.real("speed", 2, 60) / ticks_per_second;
  rules.hit_radius = shots.real("hit_radius", 0.1F, 1);
}

void read_levels(const RulesTable& table, Rules& rules) {
  for (const RulesTable& step : table.rows("steps", most_levels - 1)) {
    const int least = rules.levels.empty() ? 1 : rules.levels.back() + 1;
    rules.levels.push_back(step.whole("experience", least, 50'000));
  }
  rules.fall_bonus = table.whole("fall_bonus", 0, most_points);
  rules.second_skill_level = table.whole("second_skill", 1, most_levels);
  rules.growth = table.real("growth", 0, 0.5F);
}

void read_formations(const RulesTable& formations, Rules& rules) {
  for (const RulesTable& table : formations.tables()) {
    const auto cells = formation_from(table.words("cells", squad_size));
    if (!cells) table.refuse("cells", cells.error().text());
    rules.formations.push_back({table.name(), cells.value_or(Formation{})});
  }
}

void read_bots(const RulesTable& bots, Rules& rules) {
  rules.squad_wits = read_choice<Difficulty>(bots, "squad", difficulty_names);
  const RulesTable all = bots.table("wits");
  for (std::size_t level = 0; level < difficulty_names.size(); ++level) {
    const RulesTable table = all.table(difficulty_names[level]);
    rules.wits[level] = {.reaction = read_time(table, "reaction", 0.03F, 600),
                         .dodging = table.real("dodging", 0, 1),
                         .hesitation = read_time(table, "hesitation", 0, 600),
                         .skill_delay = read_time(table, "skill_delay", 0, 600),
                         .teamwork = table.real("teamwork", 0, 2)};
  }
}

Rules read_file(const RulesTable& file) {
  Rules rules;
  read_match(file.table("match"), file.table("shots"), rules);
  read_levels(file.table("levels"), rules);
  rules.classic = read_stats(file.table("classic"));
  const std::vector<Skill> skills = read_skills(file.table("skills"));
  for (const Side side : both_sides) read_roster(file.table(side_names[index(side)]), side, skills, rules);
  read_formations(file.table("formations"), rules);
  read_bots(file.table("bots"), rules);
  return rules;
}

}  // namespace

std::expected<Rules, Errors> read_rules(std::string_view toml) {
  return RulesTable::parse({.game = "calabash", .version = format_version, .defaults = default_rules_toml},
                           toml, read_file);
}

const Rules& default_rules() {
  static const Rules rules = read_rules(default_rules_toml).value();
  return rules;
}

}  // namespace parlor::calabash
