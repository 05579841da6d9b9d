#include "royale/io/rules_file.hpp"

#include <algorithm>
#include <utility>

#include "engine/content_reader.hpp"
#include "royale/data/rules_toml.hpp"
#include "royale/errors.hpp"
#include "royale/io/item_rules.hpp"
#include "royale/io/map_rules.hpp"
#include "royale/sim/spawning.hpp"

namespace parlor::royale {

namespace {

constexpr ContentFormat rules_format{.game = "royale", .version = 1, .defaults = rules_toml};

class RuleSetReader {
 public:
  RuleSetReader(const ContentValue& file, std::string_view set) : file_(file), set_(file[set]) {}

  Rules read() {
    match(file_["match"]);
    player(file_["player"]);
    team(file_["team"]);
    view(file_["view"]);
    rules_.bullet_speed = file_["bullets"]["speed"].real(100, 20'000);
    read_equipment(file_, set_, rules_);
    read_land(file_, set_, rules_);
    mark_items_in_play(rules_);
    zone(file_["zone"]);
    bots(file_["bots"]);
    check_sizes();
    check_playable();
    return std::move(rules_);
  }

 private:
  void match(const ContentValue& table) {
    rules_.max_players = table["max_players"].whole(2, 100);
    rules_.tick_rate = table["tick_rate"].whole(20, 120);
    const int send_rate = table["send_rate"].whole(10, 60);
    if (rules_.tick_rate % send_rate != 0)
      table["send_rate"].refuse_with(table["tick_rate"], errors::bad_send_rate());
    rules_.send_interval = std::max(1, rules_.tick_rate / send_rate);
    rules_.stand_in_time = read_time(rules_, table["stand_in_time"]);
  }

  void player(const ContentValue& table) {
    rules_.player = {.health = table["health"].real(1, 10'000),
                     .body_radius = table["body_radius"].real(5, 100),
                     .head_radius = table["head_radius"].real(0, 100),
                     .hand_reach = table["hand_reach"].real(5, 200),
                     .speed = table["speed"].real(30, 1500),
                     .healing_speed = table["healing_speed"].real(0, 1500),
                     .crawling_speed = table["crawling_speed"].real(0, 1500),
                     .pickup_reach = table["pickup_reach"].real(30, 300),
                     .switch_time = rules_.ticks(table["switch_time"].real(0, 10)),
                     .emote_time = read_time(rules_, table["emote_time"])};
  }

  void team(const ContentValue& table) {
    rules_.team = {.knock_time = read_time(rules_, table["knock_time"]),
                   .knock_health = table["knock_health"].real(1, 10'000),
                   .revive_time = read_time(rules_, table["revive_time"]),
                   .revive_reach = table["revive_reach"].real(30, 300),
                   .revived_health = std::min(table["revived_health"].real(1, 10'000), rules_.player.health),
                   .ping_time = read_time(rules_, table["ping_time"]),
                   .spot_time = read_time(rules_, table["spot_time"])};
  }

  void view(const ContentValue& table) {
    rules_.view = {.size = {table["width"].real(600, 6000), table["height"].real(600, 6000)},
                   .lead_time = rules_.ticks(table["lead_time"].real(0, 0.5F)),
                   .margin = table["margin"].real(0, 40),
                   .item_radius = table["item_radius"].real(0, 40),
                   .survey_time = rules_.ticks(table["survey_time"].real(0, 0.25F)),
                   .max_rewind = rules_.ticks(table["max_rewind"].real(0, 0.25F)),
                   .earshot = set_["earshot"].real(0, 6000)};
  }

  void zone(const ContentValue& table) {
    const std::vector<ContentValue> phases = table["phases"].rows(50);
    for (const ContentValue& phase : phases) {
      const float radius = phase["radius"].real(0, 0.7F);
      if (!rules_.zone.empty() && radius >= rules_.zone.back().radius)
        phase["radius"].refuse(errors::zone_grows());
      rules_.zone.push_back({rules_.ticks(phase["wait"].real(0, 600)), read_time(rules_, phase["shrink"]),
                             radius, phase["damage"].real(0, 10'000)});
    }
    if (phases.empty()) return table["phases"].refuse(errors::no_phases());
    if (rules_.zone.back().radius > 0) phases.back()["radius"].refuse(errors::zone_never_closes());
    if (rules_.zone.back().damage < 1) phases.back()["damage"].refuse(errors::zone_harmless());
  }

  void bots(const ContentValue& all) {
    rules_.truce = rules_.ticks(set_["truce"].real(0, 600));
    for (std::size_t level = 0; level < difficulty_names.size(); ++level) {
      const ContentValue table = all[difficulty_names[level]];
      rules_.skills[level] = {
          .reaction = ceil_to_int(table["reaction"].real(0.2F, 5) * static_cast<float>(rules_.tick_rate)),
          .aim_error = table["aim_error"].real(0, 90),
          .turn_rate = table["turn_rate"].real(30, 3600),
          .leading = table["leading"].real(0, 1),
          .tactics = table["tactics"].real(0, 1),
          .pause = rules_.ticks(table["pause"].real(0, 10))};
    }
  }

  void check_sizes() const {
    const ContentValue table = file_["player"];
    const PlayerRules& sizes = rules_.player;
    if (sizes.head_radius > sizes.body_radius)
      table["head_radius"].refuse_with(table["body_radius"], errors::head_too_large());
    if (2 * sizes.body_radius > 0.9F * rules_.map.tile) {
      table["body_radius"].refuse_with(file_["map"]["tile"], errors::body_too_large());
    }
    for (const auto& [key, speed] : {std::pair{"speed", sizes.speed},
                                     {"healing_speed", sizes.healing_speed},
                                     {"crawling_speed", sizes.crawling_speed}}) {
      if (rules_.per_tick(speed) >= sizes.body_radius) {
        table[key].refuse_with(table["body_radius"], errors::player_too_fast());
      }
    }
    if (rules_.per_tick(rules_.car.speed) >= rules_.car.radius / 2) {
      file_["car"]["speed"].refuse_with(file_["match"]["tick_rate"], errors::car_too_fast());
    }
    if (rules_.map.min_size > rules_.map.size) {
      file_["map"]["min_size"].refuse_with(file_["map"]["size"], errors::min_size_too_large());
    }
  }

  /// Whether the map can hold the most players is only known by building one.
  void check_playable() const {
    if (file_.file_has_errors()) return;
    const auto world = create_world({.teams = rules_.max_players}, rules_);
    if (world) return;
    const Error& why = world.error();
    const bool blamed = std::ranges::any_of(
        std::array{"map", "loot", "view", "obstacles", "player", "lands", "river", "buildings"},
        [&](const char* table) { return file_[table].refuse_first_change(why); });
    if (!blamed && !set_.refuse_first_change(why)) file_["match"]["max_players"].refuse(why);
  }

  const ContentValue& file_;
  ContentValue set_;
  Rules rules_;
};

RuleSets read_rules_file(const ContentValue& file) {
  return {RuleSetReader(file, "modern").read(), RuleSetReader(file, "classic").read()};
}

}  // namespace

std::expected<RuleSets, Errors> read_rules(std::string_view toml) {
  return rules_format.parse(toml, read_rules_file);
}

const RuleSets& default_rule_sets() {
  static const RuleSets rules = rules_format.parse_defaults(read_rules_file);
  return rules;
}

}  // namespace parlor::royale
