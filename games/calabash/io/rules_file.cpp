#include "calabash/io/rules_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "calabash/data/rules_toml.hpp"
#include "calabash/errors.hpp"
#include "calabash/io/formation_file.hpp"
#include "calabash/io/scenarios.hpp"
#include "calabash/io/times.hpp"
#include "core/mapped.hpp"
#include "engine/content_reader.hpp"
#include "engine/errors.hpp"
#include "engine/quote.hpp"

namespace parlor::calabash {

namespace {

constexpr ContentFormat rules_format{.game = "calabash", .version = 1, .defaults = rules_toml};
constexpr int most_points = 5000;
constexpr float longest_range = 25;
constexpr std::size_t most_levels = 9;
constexpr std::size_t most_effects = 6;
/// Of all the effects of a skill in a visitor's pack. Each is a warning on the field until it lands.
constexpr int most_pulses = 6;

const KindTable unit_table{.group = "units", .max_added = squad_size};
const KindTable skill_table{
    .group = "skills", .max_added = 36, .has_about = true, .has_tone = true, .replaceable = true};
const KindTable formation_table{.group = "formations", .max_added = 12, .has_art = false};

constexpr auto area_names =
    std::to_array<std::string_view>({"self", "target", "around", "spot", "cone", "line"});
constexpr auto element_names =
    std::to_array<std::string_view>({"none", "earth", "fire", "water", "ice", "wind", "venom"});
constexpr auto targets_names = std::to_array<std::string_view>({"foes", "friends", "kin"});
constexpr auto unit_role_names = std::to_array<std::string_view>({"fighter", "guard", "healer"});

Effect read_effect(const ContentValue& table) {
  const Effect effect{.area = table["area"].choice<Area>(area_names),
                      .size = snapped(table["size"].real_if_any(0.1F, longest_range).value_or(0)),
                      .on = table["on"].choice_if_any<Targets>(targets_names).value_or(Targets::foes),
                      .delay = time_if_any(table["delay"].in_packs(0, 2), 0, 5),
                      .pulses = table["pulses"].in_packs(1, most_pulses).whole_if_any(1, 10).value_or(1),
                      .attack = table["attack"].whole(0, 1000),
                      .heal = table["heal"].whole(0, 1000),
                      .push = table["push"].whole_if_any(-field.width(), field.width()).value_or(0),
                      .leap = time_if_any(table["leap"], 0, 5),
                      .status = table["status"].choice_if_any<Status>(status_names),
                      .time = time_if_any(table["time"], 0.1F, 30),
                      .power = table["power"].whole(0, 200)};
  if (effect.status && effect.time == 0) table["time"].refuse(errors::missing());
  return effect;
}

std::vector<Skill> read_skills(const ContentValue& skills) {
  std::vector<Skill> all;
  for (const ContentValue& table : skills.kinds(skill_table)) {
    Skill skill{.id = table.name(),
                .cooldown = read_time(table["cooldown"].in_packs(3, 600), 1, 600),
                .range = table["range"].real(1, longest_range),
                .effects = mapped(table["effects"].entries(most_effects), read_effect),
                .element = table["element"].choice_if_any<Element>(element_names).value_or(Element::none)};
    int pulses = 0;
    for (const Effect& effect : skill.effects) pulses += effect.pulses;
    if (pulses > most_pulses && table.origin() == RulesOrigin::visitor)
      table["effects"].refuse(errors::too_many_pulses(most_pulses));
    all.push_back(std::move(skill));
  }
  return all;
}

Combo read_combo(const ContentValue& table) {
  Combo combo{.id = table.name(),
              .status = table["status"].choice<Status>(status_names),
              .element = table["element"].choice<Element>(element_names),
              .attack = table["attack"].whole(0, 1000),
              .leaves = table["leaves"].choice_if_any<Status>(status_names),
              .time = time_if_any(table["time"], 0.1F, 30),
              .power = table["power"].whole(0, 200)};
  if (combo.leaves && combo.time == 0) table["time"].refuse(errors::missing());
  return combo;
}

Stats read_stats(const ContentValue& table) {
  return {.health = table["health"].whole(1, most_points),
          .attack = table["attack"].whole(0, most_points),
          .defence = table["defence"].whole(0, most_points),
          .range = table["range"].real(1.5F, longest_range),
          .step = read_time(table["step"], 0.1F, 5),
          .reload = read_time(table["reload"].in_packs(0.5, 30), 0.2F, 30)};
}

Fighter read_fighter(const ContentValue& table, std::span<const Skill> skills) {
  Fighter fighter{read_stats(table), table.name(), table["role"].choice<UnitRole>(unit_role_names)};
  const auto ids = mapped(skills, std::mem_fn(&Skill::id));
  for (const ContentValue& name : table["skills"].list(0, both_slots.size()))
    fighter.skills.push_back(skills[name.one_of(ids)]);
  return fighter;
}

/// The place among `units` of each member of the squad. With no list, a new unit takes the place of its base.
std::vector<std::size_t> read_squad(const ContentValue& list, const std::vector<ContentValue>& units) {
  const auto ids = mapped(units, [](const ContentValue& unit) { return unit.name(); });
  std::vector<std::size_t> squad(squad_size);
  for (std::size_t place = 0; place < squad.size(); ++place) squad[place] = place;
  if (list.exists()) {
    for (std::size_t place = 0; const ContentValue& name : list.list(squad_size, squad_size))
      squad[place++] = name.one_of(ids);
    return squad;
  }
  std::ignore = list.list(0, squad_size);
  for (std::size_t added = squad_size; added < units.size(); ++added) {
    std::size_t& member = squad[std::ranges::find(ids, units[added].bases().back()) - ids.begin()];
    if (member >= squad_size) units[added].refuse(errors::place_taken(in_quotes(ids[member])));
    member = added;
  }
  return squad;
}

void read_roster(const ContentValue& table, Side side, std::span<const Skill> skills, Rules& rules) {
  const std::vector<ContentValue> units = table["units"].kinds(unit_table);
  const auto fighters = mapped(units, [&](const ContentValue& unit) { return read_fighter(unit, skills); });
  const std::vector<std::size_t> squad = read_squad(table["squad"], units);
  for (const UnitId id : squad_of(side)) rules.fighters[index(id)] = fighters[squad[place_in_squad(id)]];
  for (const ContentValue& unit : units) {
    const auto is_namesake = [&](UnitId id) { return rules[id].id == unit.name(); };
    if (std::ranges::any_of(squad_of(other(side)), is_namesake)) unit.refuse(errors::kind_name_taken());
  }
  // One that is not in the squad stands for the place that it has in the built-in one, or else for the
  // leader.
  const std::size_t first = table["steered_first"].one_of(mapped(fighters, std::mem_fn(&Fighter::id)));
  const auto place = static_cast<std::size_t>(std::ranges::find(squad, first) - squad.begin());
  rules.steered_first[index(side)] = squad_of(side)[place < squad_size   ? place
                                                    : first < squad_size ? first
                                                                         : 0];
}

void read_match(const ContentValue& match, const ContentValue& shots, Rules& rules) {
  rules.countdown = read_time(match["countdown"], 0, 10);
  rules.fatigue_after = read_time(match["fatigue_after"], 0, 600);
  rules.fatigue = match["fatigue"].real(0.2F, 100);
  rules.steered_reload = match["steered_reload"].real(0.1F, 1);
  rules.shove_time = read_time(match["shove_time"], 0.05F, 2);
  rules.shot_speed = shots["speed"].in_packs(4, 60).real(2, 60) / ticks_per_second;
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
  for (const ContentValue& table : formations.kinds(formation_table)) {
    const auto cells = formation_from(table["cells"].words(squad_size));
    if (!cells) table["cells"].refuse(cells.error());
    rules.formations.push_back({table.name(), cells.value_or(Formation{})});
  }
}

BotSkill read_wits(const ContentValue& table) {
  return {.reaction = read_time(table["reaction"].in_packs(0.1, 600), 0.03F, 600),
          .dodging = table["dodging"].real(0, 1),
          .hesitation = read_time(table["hesitation"], 0, 600),
          .skill_delay = read_time(table["skill_delay"], 0, 600),
          .teamwork = table["teamwork"].real(0, 2),
          .aiming = table["aiming"].real(0, 1),
          .rolling = table["rolling"].real(0, 1)};
}

void read_bots(const ContentValue& bots, Rules& rules) {
  rules.squad_skill = bots["squad"].choice<Difficulty>(difficulty_names);
  for (std::size_t level = 0; level < difficulty_names.size(); ++level) {
    rules.bot_skill[level] = read_wits(bots["wits"][difficulty_names[level]]);
    rules.leader_skill[level] = read_wits(bots["leaders"][difficulty_names[level]]);
  }
  rules.expert = read_wits(bots["leaders"]["expert"]);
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
  rules.dodge = {file["dodge"]["cells"].whole(0, 6), read_time(file["dodge"]["time"], 0.1F, 2),
                 read_time(file["dodge"]["cooldown"], 1, 600)};
  const ContentValue close = file["close_quarters"];
  rules.close_quarters = {close["point_blank"].real(0, 10), close["radius"].real(0, 10),
                          close["exposure"].whole(0, 200)};
  rules.combos = mapped(file["combos"].members(), read_combo);
  read_scenarios(file, rules);
  return rules;
}

}  // namespace

std::expected<Rules, Errors> read_rules(const RulesFile& file) {
  return rules_format.parse(file, read_rules_file);
}

const Rules& default_rules() {
  static const Rules rules = rules_format.parse_defaults(read_rules_file);
  return rules;
}

}  // namespace parlor::calabash
