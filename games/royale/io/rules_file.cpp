#include "royale/io/rules_file.hpp"

#include <algorithm>
#include <utility>

#include "engine/rules_table.hpp"
#include "royale/io/item_rules.hpp"
#include "royale/io/map_rules.hpp"
#include "royale/sim/opening.hpp"

namespace parlor::royale {

namespace {

constexpr int format_version = 1;

class Reader {
 public:
  Reader(const RulesTable& file, std::string_view set) : file_(file), set_(file.table(set)) {}

  Rules read() {
    match(file_.table("match"));
    player(file_.table("player"));
    team(file_.table("team"));
    view(file_.table("view"));
    rules_.bullet_speed = file_.table("bullets").real("speed", 100, 20'000);
    read_things(file_, set_, rules_);
    read_land(file_, set_, rules_);
    note_what_is_in_play(rules_);
    zone(file_.table("zone"));
    bots(file_.table("bots"));
    check_sizes();
    check_playable();
    return std::move(rules_);
  }

 private:
  void match(const RulesTable& table) {
    rules_.max_players = table.whole("max_players", 2, 100);
    rules_.tick_rate = table.whole("tick_rate", 20, 120);
    const int send_rate = table.whole("send_rate", 10, 60);
    if (rules_.tick_rate % send_rate != 0)
      table.refuse_together("send_rate", table, "tick_rate", "send_rate must divide tick_rate");
    rules_.send_interval = std::max(1, rules_.tick_rate / send_rate);
    rules_.stand_in_time = read_time(rules_, table, "stand_in_time");
  }

  void player(const RulesTable& table) {
    rules_.player = {.health = table.real("health", 1, 10'000),
                     .body_radius = table.real("body_radius", 5, 100),
                     .head_radius = table.real("head_radius", 0, 100),
                     .hand_reach = table.real("hand_reach", 5, 200),
                     .speed = table.real("speed", 30, 1500),
                     .healing_speed = table.real("healing_speed", 0, 1500),
                     .crawling_speed = table.real("crawling_speed", 0, 1500),
                     .pickup_reach = table.real("pickup_reach", 30, 300),
                     .switch_time = rules_.ticks(table.real("switch_time", 0, 10)),
                     .emote_time = read_time(rules_, table, "emote_time")};
  }

  void team(const RulesTable& table) {
    rules_.team = {.knock_time = read_time(rules_, table, "knock_time"),
                   .knock_health = table.real("knock_health", 1, 10'000),
                   .revive_time = read_time(rules_, table, "revive_time"),
                   .revive_reach = table.real("revive_reach", 30, 300),
                   .revived_health = std::min(table.real("revived_health", 1, 10'000), rules_.player.health),
                   .ping_time = read_time(rules_, table, "ping_time"),
                   .spot_time = read_time(rules_, table, "spot_time")};
  }

  void view(const RulesTable& table) {
    rules_.view = {.size = {table.real("width", 600, 6000), table.real("height", 600, 6000)},
                   .lead_time = rules_.ticks(table.real("lead_time", 0, 0.5F)),
                   .margin = table.real("margin", 0, 40),
                   .item_radius = table.real("item_radius", 0, 40),
                   .survey_time = rules_.ticks(table.real("survey_time", 0, 0.25F)),
                   .max_rewind = rules_.ticks(table.real("max_rewind", 0, 0.25F)),
                   .earshot = set_.real("earshot", 0, 6000)};
  }

  void zone(const RulesTable& table) {
    const std::vector<RulesTable> phases = table.rows("phases", 50);
    for (const RulesTable& phase : phases) {
      const float radius = phase.real("radius", 0, 0.7F);
      if (!rules_.zone.empty() && radius >= rules_.zone.back().radius)
        phase.refuse("radius", "must be smaller than in the phase before");
      rules_.zone.push_back({rules_.ticks(phase.real("wait", 0, 600)), read_time(rules_, phase, "shrink"),
                             radius, phase.real("damage", 0, 10'000)});
    }
    if (phases.empty()) return table.refuse("phases", "needs at least one phase");
    if (rules_.zone.back().radius > 0)
      phases.back().refuse("radius", "must be 0 in the last phase, so that a match ends");
    if (rules_.zone.back().damage < 1)
      phases.back().refuse("damage", "must be at least 1 in the last phase, so that a match ends");
  }

  void bots(const RulesTable& all) {
    rules_.truce = rules_.ticks(set_.real("truce", 0, 600));
    for (std::size_t level = 0; level < difficulty_names.size(); ++level) {
      const RulesTable table = all.table(difficulty_names[level]);
      rules_.skills[level] = {
          .reaction = ceil_to_int(table.real("reaction", 0.2F, 5) * static_cast<float>(rules_.tick_rate)),
          .aim_error = table.real("aim_error", 0, 90),
          .turn_rate = table.real("turn_rate", 30, 3600),
          .leading = table.real("leading", 0, 1),
          .tactics = table.real("tactics", 0, 1),
          .pause = rules_.ticks(table.real("pause", 0, 10))};
    }
  }

  void check_sizes() const {
    const RulesTable table = file_.table("player");
    const PlayerRules& sizes = rules_.player;
    if (sizes.head_radius > sizes.body_radius)
      table.refuse_together("head_radius", table, "body_radius", "the head must fit inside the body");
    if (2 * sizes.body_radius > 0.9F * rules_.map.tile) {
      table.refuse_together("body_radius", file_.table("map"), "tile",
                            "a body must fit through a gap of one tile, with a tenth to spare");
    }
    for (const auto& [key, speed] : {std::pair{"speed", sizes.speed},
                                     {"healing_speed", sizes.healing_speed},
                                     {"crawling_speed", sizes.crawling_speed}}) {
      if (rules_.per_tick(speed) >= sizes.body_radius) {
        table.refuse_together(key, table, "body_radius",
                              "a player must move less than a body's radius in one tick");
      }
    }
    if (rules_.per_tick(rules_.car.speed) >= rules_.car.radius / 2) {
      file_.table("car").refuse_together("speed", file_.table("match"), "tick_rate",
                                         "a car must move less than half of its radius in one tick");
    }
    if (rules_.map.min_size > rules_.map.size) {
      file_.table("map").refuse_together("min_size", file_.table("map"), "size",
                                         "min_size cannot exceed size");
    }
  }

  /// Whether the map can hold a full house is only known by building one.
  void check_playable() const {
    if (!file_.sound()) return;
    const auto world = open_world({.teams = rules_.max_players}, rules_);
    if (world) return;
    const std::string why = world.error().text();
    const bool blamed = std::ranges::any_of(
        std::array{"map", "loot", "view", "obstacles", "player", "lands", "river", "buildings"},
        [&](const char* table) { return file_.table(table).refuse_first_change(why); });
    if (!blamed && !set_.refuse_first_change(why)) file_.table("match").refuse("max_players", why);
  }

  const RulesTable& file_;
  RulesTable set_;
  Rules rules_;
};

}  // namespace

std::expected<RuleSets, Errors> read_rules(std::string_view toml) {
  const auto read = [](const RulesTable& file) {
    return RuleSets{Reader(file, "modern").read(), Reader(file, "classic").read()};
  };
  return RulesTable::parse({.game = "royale", .version = format_version, .defaults = default_rules_toml},
                           toml, read);
}

const RuleSets& default_rule_sets() {
  static const RuleSets rules = read_rules(default_rules_toml).value();
  return rules;
}

}  // namespace parlor::royale
