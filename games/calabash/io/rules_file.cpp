#include "calabash/io/rules_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "calabash/data/rules_toml.hpp"
#include "calabash/io/formation_file.hpp"
#include "engine/content_reader.hpp"
#include "engine/errors.hpp"
#include "engine/quote.hpp"

namespace parlor::calabash {

namespace {

constexpr ContentFormat rules_format{.game = "calabash", .version = 1, .defaults = rules_toml};
constexpr int most_points = 5000;
constexpr float longest_range = 25;
constexpr std::size_t most_levels = 9;

constexpr auto area_names =
    std::to_array<std::string_view>({"self", "target", "around", "spot", "cone", "line"});
constexpr auto targets_names = std::to_array<std::string_view>({"foes", "friends", "kin"});
constexpr auto unit_role_names = std::to_array<std::string_view>({"fighter", "guard", "healer"});

/// Any time above zero is at least a tick.
Ticks read_time(const ContentValue& value, float least, float most) {
  const float seconds = value.real(least, most);
  return seconds > 0 ? std::max(1, round_to_int(seconds * ticks_per_second)) : 0;
}

std::size_t index_among(const auto& names, const std::string& word, const ContentValue& value) {
  const auto found = std::ranges::find(names, word);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  value.refuse(errors::unknown_choice(
      {.word = in_quotes(word), .choices = fmt::format("{}", fmt::join(names, ", "))}));
  return 0;
}

template <class Choice>
Choice read_choice(const ContentValue& value, const auto& names) {
  return static_cast<Choice>(index_among(names, value.word(), value));
}

Effect read_effect(const ContentValue& table) {
  Effect effect{.area = read_choice<Area>(table["area"], area_names)};
  if (table["size"].exists()) effect.size = snapped(table["size"].real(0.1F, longest_range));
  if (table["on"].exists()) effect.on = read_choice<Targets>(table["on"], targets_names);
  if (table["delay"].exists()) effect.delay = read_time(table["delay"], 0, 5);
  if (table["pulses"].exists()) effect.pulses = table["pulses"].whole(1, 10);
  if (table["attack"].exists()) effect.attack = table["attack"].whole(0, 1000);
  if (table["heal"].exists()) effect.heal = table["heal"].whole(0, 1000);
  if (table["push"].exists()) effect.push = table["push"].whole(-field.width(), field.width());
  if (table["leap"].exists()) effect.leap = read_time(table["leap"], 0, 5);
  if (table["status"].exists()) effect.status = read_choice<Status>(table["status"], status_names);
  if (table["time"].exists()) effect.time = read_time(table["time"], 0.1F, 30);
  if (table["power"].exists()) effect.power = table["power"].whole(0, 200);
  return effect;
}

std::vector<Skill> read_skills(const ContentValue& skills) {
  std::vector<Skill> all;
  for (const ContentValue& table : skills.members()) {
    Skill skill{.id = table.name(),
                .cooldown = read_time(table["cooldown"], 1, 600),
                .range = table["range"].real(1, longest_range)};
    for (const ContentValue& effect : table["effects"].members())
      skill.effects.push_back(read_effect(effect));
    all.push_back(std::move(skill));
  }
  return all;
}

Stats read_stats(const ContentValue& table) {
  return {.health = table["health"].whole(1, most_points),
          .attack = table["attack"].whole(0, most_points),
          .defence = table["defence"].whole(0, most_points),
          .range = table["range"].real(1.5F, longest_range),
          .step = read_time(table["step"], 0.1F, 5),
          .reload = read_time(table["reload"], 0.2F, 30)};
}

Fighter read_fighter(const ContentValue& table, std::span<const Skill> skills) {
  Fighter fighter{read_stats(table), table.name(), read_choice<UnitRole>(table["role"], unit_role_names)};
  std::vector<std::string_view> ids;
  for (const Skill& skill : skills) ids.push_back(skill.id);
  for (const std::string& word : table["skills"].words(both_slots.size())) {
    fighter.skills.push_back(skills[index_among(ids, word, table["skills"])]);
  }
  return fighter;
}

void read_roster(const ContentValue& table, Side side, std::span<const Skill> skills, Rules& rules) {
  const std::vector<ContentValue> units = table["units"].members();
  std::vector<std::string> ids;
  for (const UnitId id : squad_of(side)) {
    rules.fighters[index(id)] = read_fighter(units.at(place_in_squad(id)), skills);
    ids.push_back(rules[id].id);
  }
  rules.steered_first[index(side)] = squad_of(side)[read_choice<std::size_t>(table["steered_first"], ids)];
}

void read_match(const ContentValue& match, const ContentValue& shots, Rules& rules) {
  rules.countdown = read_time(match["countdown"], 0, 10);
  rules.fatigue_after = read_time(match["fatigue_after"], 0, 600);
  rules.fatigue = match["fatigue"].real(0.2F, 100);
  rules.steered_reload = match["steered_reload"].real(0.1F, 1);
  rules.shove_time = read_time(match["shove_time"], 0.05F, 2);
  rules.shot_speed = shots["speed"].real(2, 60) / ticks_per_second;
  rules.hit_radius = shots["hit_radius"].real(0.1F, 1);
}

void read_levels(const ContentValue& table, Rules& rules) {
  for (const ContentValue& step : table["steps"].rows(most_levels - 1)) {
    const int least = rules.levels.empty() ? 1 : rules.levels.back() + 1;
    rules.levels.push_back(step["experience"].whole(least, 50'000));
  }
  rules.fall_bonus = table["fall_bonus"].whole(0, most_points);
  rules.second_skill_level = table["second_skill"].whole(1, most_levels);
  rules.growth = table["growth"].real(0, 0.5F);
}

void read_formations(const ContentValue& formations, Rules& rules) {
  for (const ContentValue& table : formations.members()) {
    const auto cells = formation_from(table["cells"].words(squad_size));
    if (!cells) table["cells"].refuse(cells.error());
    rules.formations.push_back({table.name(), cells.value_or(Formation{})});
  }
}

void read_bots(const ContentValue& bots, Rules& rules) {
  rules.squad_skill = read_choice<Difficulty>(bots["squad"], difficulty_names);
  const ContentValue all = bots["wits"];
  for (std::size_t level = 0; level < difficulty_names.size(); ++level) {
    const ContentValue table = all[difficulty_names[level]];
    rules.bot_skill[level] = {.reaction = read_time(table["reaction"], 0.03F, 600),
                              .dodging = table["dodging"].real(0, 1),
                              .hesitation = read_time(table["hesitation"], 0, 600),
                              .skill_delay = read_time(table["skill_delay"], 0, 600),
                              .teamwork = table["teamwork"].real(0, 2)};
  }
}

Rules read_rules_file(const ContentValue& file) {
  Rules rules;
  read_match(file["match"], file["shots"], rules);
  read_levels(file["levels"], rules);
  rules.classic = read_stats(file["classic"]);
  const std::vector<Skill> skills = read_skills(file["skills"]);
  for (const Side side : both_sides) read_roster(file[side_names[index(side)]], side, skills, rules);
  read_formations(file["formations"], rules);
  read_bots(file["bots"], rules);
  return rules;
}

}  // namespace

std::expected<Rules, Errors> read_rules(std::string_view toml) {
  return rules_format.parse(toml, read_rules_file);
}

const Rules& default_rules() {
  static const Rules rules = rules_format.parse_defaults(read_rules_file);
  return rules;
}

}  // namespace parlor::calabash
