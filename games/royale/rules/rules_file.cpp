#include "royale/rules/rules_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "game/rules_table.hpp"
#include "royale/rules/opening.hpp"

namespace parlor::royale {

namespace {

constexpr int format_version = 1;

class Reader {
 public:
  explicit Reader(const RulesTable& file) : file_(file) {}

  Rules read() {
    match(file_.table("match"));
    player(file_.table("player"));
    team(file_.table("team"));
    view(file_.table("view"));
    rules_.bullet_speed = file_.table("bullets").real("speed", 100, 20'000);
    supplies();
    weapons(file_.table("weapons"));
    map(file_.table("map"));
    obstacles(file_.table("obstacles"));
    loot(file_.table("loot"));
    zone(file_.table("zone"));
    bots(file_.table("bots"));
    check_sizes();
    check_playable();
    return std::move(rules_);
  }

 private:
  /// At least one tick.
  [[nodiscard]] Ticks time(const RulesTable& table, std::string_view key) const {
    return std::max(1, rules_.ticks(table.real(key, 0.01F, 600)));
  }

  [[nodiscard]] std::optional<ItemId> find_item(std::string_view id) const {
    const auto found = std::ranges::find(rules_.items, id, &Item::id);
    if (found == rules_.items.end()) return std::nullopt;
    return static_cast<ItemId>(found - rules_.items.begin());
  }

  ItemId add(Item item) {
    rules_.items.push_back(std::move(item));
    return static_cast<ItemId>(rules_.items.size() - 1);
  }

  void match(const RulesTable& table) {
    rules_.max_players = table.whole("max_players", 2, 100);
    rules_.tick_rate = table.whole("tick_rate", 20, 120);
    const int send_rate = table.whole("send_rate", 10, 60);
    if (rules_.tick_rate % send_rate != 0)
      table.refuse_together("send_rate", table, "tick_rate", "send_rate must divide tick_rate");
    rules_.send_interval = std::max(1, rules_.tick_rate / send_rate);
    rules_.stand_in_time = time(table, "stand_in_time");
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
                     .emote_time = time(table, "emote_time")};
  }

  void team(const RulesTable& table) {
    rules_.team = {.knock_time = time(table, "knock_time"),
                   .knock_health = table.real("knock_health", 1, 10'000),
                   .revive_time = time(table, "revive_time"),
                   .revive_reach = table.real("revive_reach", 30, 300),
                   .revived_health = std::min(table.real("revived_health", 1, 10'000), rules_.player.health),
                   .ping_time = time(table, "ping_time"),
                   .spot_time = time(table, "spot_time")};
  }

  void view(const RulesTable& table) {
    rules_.view = {.size = {table.real("width", 600, 6000), table.real("height", 600, 6000)},
                   .lead_time = rules_.ticks(table.real("lead_time", 0, 0.5F)),
                   .margin = table.real("margin", 0, 40),
                   .item_radius = table.real("item_radius", 0, 40),
                   .survey_time = rules_.ticks(table.real("survey_time", 0, 0.25F)),
                   .max_rewind = rules_.ticks(table.real("max_rewind", 0, 0.25F))};
  }

  void supplies() {
    const auto stackable = [](const RulesTable& table, ItemKind kind) {
      return Item{.id = table.name(),
                  .kind = kind,
                  .stack = table.whole("stack", 1, 999),
                  .limit = table.whole("limit", 1, 999)};
    };
    for (const RulesTable& table : file_.table("ammo").tables()) add(stackable(table, ItemKind::ammo));
    for (const RulesTable& table : file_.table("medicine").tables()) {
      Item item = stackable(table, ItemKind::medicine);
      item.restores = table.real("restores", 0, 1);
      item.use_time = time(table, "use_time");
      add(std::move(item));
    }
    const auto armour = [&](const char* id, ItemKind kind) {
      return add({.id = id, .kind = kind, .absorbs = file_.table("armour").table(id).real("absorbs", 0, 1)});
    };
    rules_.helmet = armour("helmet", ItemKind::helmet);
    rules_.vest = armour("vest", ItemKind::vest);
  }

  void weapons(const RulesTable& all) {
    for (const RulesTable& table : all.tables()) {
      Weapon weapon{.id = table.name(),
                    .range = table.real("range", 1, 6000),
                    .body_damage = table.real("body_damage", 0, 10'000),
                    .head_damage = table.real("head_damage", 0, 10'000),
                    .fire_time = time(table, "fire_time")};
      const auto id = static_cast<WeaponId>(rules_.weapons.size());
      if (id != WeaponId::fists) gun(table, id, weapon);
      rules_.weapons.push_back(std::move(weapon));
    }
  }

  void gun(const RulesTable& table, WeaponId id, Weapon& weapon) {
    weapon.magazine = table.whole("magazine", 1, 999);
    weapon.pellets = table.whole("pellets", 1, 20);
    weapon.spread = table.real("spread", 0, 180);
    weapon.reload_time = time(table, "reload_time");
    weapon.view_scale = table.real("view_scale", 1, 2);
    const auto ammo = find_item(table.word("ammo"));
    if (!ammo || rules_[*ammo].kind != ItemKind::ammo) table.refuse("ammo", "must name a key of [ammo]");
    weapon.ammo = ammo.value_or(ItemId{});
    weapon.item = add({.id = weapon.id, .kind = ItemKind::gun, .stack = weapon.magazine, .weapon = id});
  }

  void map(const RulesTable& table) {
    rules_.map = {.size = table.real("size", 2000, 20'000),
                  .min_size = table.real("min_size", 2000, 20'000),
                  .tile = static_cast<float>(table.whole("tile", 50, 200)),
                  .min_room = table.whole("min_room", 4, 50),
                  .opening = table.whole("opening", 1, 20),
                  .longest_wall = table.whole("longest_wall", 2, 400),
                  .obstacle_margin = table.whole("obstacle_margin", 1, 10),
                  .obstacles_per_100_tiles = table.real("obstacles_per_100_tiles", 0, 10)};
  }

  void obstacles(const RulesTable& all) {
    for (const RulesTable& table : all.tables()) {
      const bool square = table.has("size");
      const float radius = square ? table.real("size", 20, 400) / 2 : table.real("radius", 10, 200);
      if (radius > rules_.map.tile) {
        table.refuse_together(square ? "size" : "radius", file_.table("map"), "tile",
                              "an obstacle can be at most two tiles across");
      }
      rules_.obstacles.push_back({.id = table.name(),
                                  .square = square,
                                  .radius = radius,
                                  .canopy = table.has("canopy") ? table.real("canopy", 0, 200) : 0,
                                  .health = table.real("health", 1, 100'000),
                                  .ratio = table.whole("ratio", 0, 1000),
                                  .drops = table.whole("drops", 0, 10)});
    }
  }

  [[nodiscard]] LootTable odds(const RulesTable& loot, std::string_view key) const {
    const RulesTable table = loot.table(key);
    LootTable weights;
    for (const Item& item : rules_.items) weights.push_back(table.whole(item.id, 0, 1000));
    if (std::reduce(weights.begin(), weights.end()) == 0) loot.refuse(key, "needs an item with odds above 0");
    return weights;
  }

  void loot(const RulesTable& table) {
    rules_.loot = {.start_reach = table.real("start_reach", 150, 1000),
                   .piles_per_player = table.real("piles_per_player", 0, 20),
                   .floor = odds(table, "floor"),
                   .crate = odds(table, "crate")};
    for (const std::string& id : table.words("start", 10)) {
      if (const auto item = find_item(id)) {
        rules_.loot.start.push_back(*item);
      } else {
        table.refuse("start", fmt::format("there is no item called {:?}", id));
      }
    }
  }

  void zone(const RulesTable& table) {
    const std::vector<RulesTable> phases = table.rows("phases", 50);
    for (const RulesTable& phase : phases) {
      const float radius = phase.real("radius", 0, 0.7F);
      if (!rules_.zone.empty() && radius >= rules_.zone.back().radius)
        phase.refuse("radius", "must be smaller than in the phase before");
      rules_.zone.push_back({rules_.ticks(phase.real("wait", 0, 600)), time(phase, "shrink"), radius,
                             phase.real("damage", 0, 10'000)});
    }
    if (phases.empty()) return table.refuse("phases", "needs at least one phase");
    if (rules_.zone.back().radius > 0)
      phases.back().refuse("radius", "must be 0 in the last phase, so that a match ends");
    if (rules_.zone.back().damage < 1)
      phases.back().refuse("damage", "must be at least 1 in the last phase, so that a match ends");
  }

  void bots(const RulesTable& all) {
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
    const std::string& why = world.error().message;
    const bool blamed =
        std::ranges::any_of(std::array{"map", "loot", "view", "obstacles", "player"},
                            [&](const char* table) { return file_.table(table).refuse_first_change(why); });
    if (!blamed) file_.table("match").refuse("max_players", why);
  }

  const RulesTable& file_;
  Rules rules_;
};

}  // namespace

std::expected<Rules, Problems> read_rules(std::string_view toml) {
  Rules rules;
  Problems problems =
      RulesTable::read({.game = "royale", .version = format_version, .defaults = default_rules_toml}, toml,
                       [&](const RulesTable& file) { rules = Reader(file).read(); });
  if (!problems.empty()) return std::unexpected(std::move(problems));
  return rules;
}

const Rules& default_rules() {
  static const Rules rules = read_rules(default_rules_toml).value();
  return rules;
}

}  // namespace parlor::royale
