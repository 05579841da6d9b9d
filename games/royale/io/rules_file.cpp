#include "royale/io/rules_file.hpp"

#include <algorithm>
#include <utility>

#include "engine/content_reader.hpp"
#include "royale/data/rules_toml.hpp"
#include "royale/errors.hpp"
#include "royale/io/goal_rules.hpp"
#include "royale/io/item_rules.hpp"
#include "royale/io/map_rules.hpp"
#include "royale/sim/spawning.hpp"

namespace parlor::royale {

namespace {

constexpr ContentFormat rules_format{.game = "royale", .version = 1, .defaults = rules_toml};

void read_match(const ContentValue& table, Rules& rules) {
  rules.max_players = table["max_players"].whole(2, 100);
  rules.tick_rate = table["tick_rate"].in_packs(20, 60).whole(20, 120);
  const int send_rate = table["send_rate"].in_packs(10, 30).whole(10, 60);
  if (rules.tick_rate % send_rate != 0)
    table["send_rate"].refuse_with(table["tick_rate"], errors::bad_send_rate());
  rules.send_interval = std::max(1, rules.tick_rate / send_rate);
  rules.stand_in_time = read_time(rules, table["stand_in_time"]);
}

void read_player(const ContentValue& table, Rules& rules) {
  rules.player = {.health = table["health"].in_packs(1, 500).real(1, 10'000),
                  .body_radius = table["body_radius"].real(5, 100),
                  .head_radius = table["head_radius"].real(0, 100),
                  .hand_reach = table["hand_reach"].real(5, 200),
                  .speed = table["speed"].real(30, 1500),
                  .healing_speed = table["healing_speed"].real(0, 1500),
                  .crawling_speed = table["crawling_speed"].real(0, 1500),
                  .pickup_reach = table["pickup_reach"].real(30, 300),
                  .switch_time = rules.ticks(table["switch_time"].real(0, 10)),
                  .emote_time = read_time(rules, table["emote_time"]),
                  .max_perks = table["max_perks"].whole(0, 4),
                  .boost_heals = table["boost_heals"].real(0, 1000),
                  .boost_speed = table["boost_speed"].real(1, 1.5F),
                  .boost_limit = read_time(rules, table["boost_limit"])};
}

void read_team(const ContentValue& table, Rules& rules) {
  rules.team = {.knock_time = read_time(rules, table["knock_time"]),
                .knock_health = table["knock_health"].real(1, 10'000),
                .revive_time = read_time(rules, table["revive_time"]),
                .revive_reach = table["revive_reach"].real(30, 300),
                .revived_health = std::min(table["revived_health"].real(1, 10'000), rules.player.health),
                .ping_time = read_time(rules, table["ping_time"]),
                .spot_time = read_time(rules, table["spot_time"]),
                .call_time = read_time(rules, table["call_time"])};
}

void read_view(const ContentValue& table, const ContentValue& set, Rules& rules) {
  rules.view = {.size = {table["width"].in_packs(600, 2800).real(600, 6000),
                         table["height"].in_packs(600, 1600).real(600, 6000)},
                .lead_time = rules.ticks(table["lead_time"].real(0, 0.5F)),
                .margin = table["margin"].real(0, 40),
                .item_radius = table["item_radius"].real(0, 40),
                .survey_time = rules.ticks(table["survey_time"].in_packs(0.1, 0.25).real(0, 0.25F)),
                .max_rewind = rules.ticks(table["max_rewind"].real(0, 0.25F)),
                .earshot = set["earshot"].real(0, 6000),
                .window_reach = table["window_reach"].in_packs(0, 1000).real(0, 6000)};
}

void read_flight(const ContentValue& table, Rules& rules) {
  rules.flight = {.wait = read_time(rules, table["wait"].in_packs(0.01, 30)),
                  .speed = table["speed"].real(300, 20'000),
                  .glide_speed = table["glide_speed"].real(200, 5000),
                  .glide_time = read_time(rules, table["glide_time"].in_packs(0.01, 30))};
}

void read_zone(const ContentValue& table, Rules& rules) {
  const std::vector<ContentValue> phases = table["phases"].in_packs(0, 10).rows(50);
  for (const ContentValue& phase : phases) {
    const float radius = phase["radius"].real(0, 0.7F);
    if (!rules.zone.empty() && radius >= rules.zone.back().radius)
      phase["radius"].refuse(errors::zone_grows());
    rules.zone.push_back({rules.ticks(phase["wait"].in_packs(0, 120).real(0, 600)),
                          read_time(rules, phase["shrink"].in_packs(0.01, 120)), radius,
                          phase["damage"].real(0, 10'000)});
  }
  if (phases.empty()) return table["phases"].refuse(errors::no_phases());
  if (rules.zone.back().radius > 0) phases.back()["radius"].refuse(errors::zone_never_closes());
  if (rules.zone.back().damage < 1) phases.back()["damage"].refuse(errors::zone_harmless());
}

void read_bots(const ContentValue& all, const ContentValue& set, Rules& rules) {
  rules.truce = rules.ticks(set["truce"].real(0, 600));
  rules.paces_fights = set["paces_fights"].flag();
  for (std::size_t level = 0; level < difficulty_names.size(); ++level) {
    const ContentValue table = all[difficulty_names[level]];
    rules.skills[level] = {
        .reaction = ceil_to_int(table["reaction"].real(0.2F, 5) * static_cast<float>(rules.tick_rate)),
        .aim_error = table["aim_error"].real(0, 90),
        .turn_rate = table["turn_rate"].real(30, 3600),
        .leading = table["leading"].real(0, 1),
        .tactics = table["tactics"].real(0, 1),
        .pause = rules.ticks(table["pause"].real(0, 10))};
  }
}

void check_sizes(const ContentValue& file, const Rules& rules) {
  const ContentValue table = file["player"];
  const PlayerRules& sizes = rules.player;
  if (sizes.head_radius > sizes.body_radius)
    table["head_radius"].refuse_with(table["body_radius"], errors::head_too_large());
  if (2 * sizes.body_radius > 0.9F * rules.map.tile) {
    table["body_radius"].refuse_with(file["map"]["tile"], errors::body_too_large());
  }
  for (const auto& [key, speed] : {std::pair{"speed", sizes.speed},
                                   {"healing_speed", sizes.healing_speed},
                                   {"crawling_speed", sizes.crawling_speed}}) {
    if (rules.per_tick(speed) >= sizes.body_radius) {
      table[key].refuse_with(table["body_radius"], errors::player_too_fast());
    }
  }
  if (rules.per_tick(rules.car.speed) >= rules.car.radius / 2) {
    file["car"]["speed"].refuse_with(file["match"]["tick_rate"], errors::car_too_fast());
  }
  if (rules.map.min_size > rules.map.size) {
    file["map"]["min_size"].refuse_with(file["map"]["size"], errors::min_size_too_large());
  }
}

/// Whether the map can hold the most players is only known by building one.
void check_playable(const ContentValue& file, const ContentValue& set, const Rules& rules) {
  if (file.file_has_errors() || file.origin() == RulesOrigin::stored) return;
  const auto world = create_world({.teams = rules.max_players}, rules);
  if (world) return;
  const Error& why = world.error();
  const bool blamed = std::ranges::any_of(
      std::array{"map", "loot", "view", "obstacles", "player", "lands", "river", "buildings"},
      [&](const char* table) { return file[table].refuse_first_change(why); });
  if (!blamed && !set.refuse_first_change(why)) file["match"]["max_players"].refuse(why);
}

Rules read_rule_set(const ContentValue& file, const ContentValue& set) {
  Rules rules;
  read_match(file["match"], rules);
  read_player(file["player"], rules);
  read_team(file["team"], rules);
  read_view(file["view"], set, rules);
  rules.bullet_speed = file["bullets"]["speed"].in_packs(1500, 20'000).real(100, 20'000);
  read_equipment(file, set, rules);
  read_land(file, set, rules);
  read_flight(file["flight"], rules);
  rules.goals = read_goals(file["goals"], rules);
  finish_items(file, set, rules);
  read_zone(file["zone"], rules);
  read_bots(file["bots"], set, rules);
  check_sizes(file, rules);
  check_playable(file, set, rules);
  return rules;
}

RuleSets read_rules_file(const ContentValue& file) {
  return {read_rule_set(file, file["modern"]), read_rule_set(file, file["classic"])};
}

}  // namespace

std::expected<RuleSets, Errors> read_rules(const RulesFile& file) {
  return rules_format.parse(file, read_rules_file);
}

const RuleSets& default_rule_sets() {
  static const RuleSets rules = rules_format.parse_defaults(read_rules_file);
  return rules;
}

}  // namespace parlor::royale
