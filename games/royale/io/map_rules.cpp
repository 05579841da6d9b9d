#include "royale/io/map_rules.hpp"

#include <algorithm>
#include <numeric>

#include "core/mapped.hpp"
#include "royale/errors.hpp"
#include "royale/io/item_rules.hpp"
#include "royale/shared/building.hpp"

namespace parlor::royale {

namespace {

constexpr std::size_t longest_place_name = 24;
constexpr int most_loot_in_plan = 10;  // In a visitor's pack.

const KindTable building_table{.group = "buildings", .max_added = 12, .replaceable = true};
const KindTable land_table{.group = "lands", .max_added = 8, .replaceable = true};

/// The tables of `[loot]`, which buildings and lands name.
struct LootTables {
  LootTables(const ContentValue& loot, const Rules& rules) {
    for (const ContentValue& member : loot.members()) {
      if (member.name().starts_with("start")) continue;
      names.push_back(member.name());
      odds.push_back(read_odds(rules, member));
    }
  }
  [[nodiscard]] LootTable named_by(const ContentValue& name) const {
    const std::vector<std::string_view> words(names.begin(), names.end());
    const auto found = name.choice_if_any(words);
    return found ? odds[*found] : LootTable();
  }

  std::vector<std::string> names;
  std::vector<LootTable> odds;
};

void read_map(const ContentValue& table, const ContentValue& set, Rules& rules) {
  rules.map = {.size = table["size"].in_packs(2000, 10'000).real(2000, 20'000),
               .min_size = table["min_size"].real(2000, 20'000),
               .tile = static_cast<float>(table["tile"].in_packs(100, 200).whole(50, 200)),
               .min_room = table["min_room"].whole(4, 50),
               .opening = table["opening"].whole(1, 20),
               .longest_wall = table["longest_wall"].whole(2, 400),
               .obstacle_margin = table["obstacle_margin"].whole(1, 10),
               .scale = set["map_scale"].in_packs(1, 1.35).real(1, 1.5F),
               .building_wall = table["building_wall"].real(20, 50),
               .place_size = set["place_size"].whole(20, 1000),
               .limits_search = table.origin() != RulesOrigin::owner,
               .island = set["island"].flag(),
               .road_width = table["road_width"].real(50, 400)};
}

void read_obstacles(const ContentValue& file, Rules& rules) {
  for (const ContentValue& table : file["obstacles"].members()) {
    // An obstacle keeps its shape, which its art has.
    const auto has = [&](const std::string& key) {
      return std::ranges::count(table.members(), key, &ContentValue::name) > 0;
    };
    const bool square = has("size");
    float radius = has("radius") ? table["radius"].real(10, 200) : 0;
    if (square) radius = table["size"].real(20, 400) / 2;
    // One that the file leaves alone shrinks to fit its tiles.
    if (radius > rules.map.tile && table[square ? "size" : "radius"].is_in_file())
      table[square ? "size" : "radius"].refuse(errors::obstacle_too_large());
    rules.obstacles.push_back({.id = table.name(),
                               .square = square,
                               .radius = std::min(radius, rules.map.tile),
                               .canopy = has("canopy") ? table["canopy"].real(0, 200) : 0,
                               .health = table["health"].real(1, 100'000),
                               .drops = table["drops"].in_packs(0, 4).whole(0, 10),
                               .explodes = table["explodes"].flag(),
                               .letter = has("letter") ? table["letter"].word()[0] : '\0'});
  }
  rules.door = static_cast<ObstacleKindId>(rules.obstacles.size());
  rules.obstacles.push_back({.id = "door", .square = true});
}

Grid<char> read_plan(const ContentValue& table, const Rules& rules) {
  const std::vector<std::string> rows = table["plan"].words(plan::longest_side);
  const std::size_t width = rows.empty() ? 0 : rows[0].size();
  if (width > plan::longest_side ||
      std::ranges::any_of(rows, [&](const std::string& row) { return row.size() != width; })) {
    table["plan"].refuse(errors::ragged_plan(plan::longest_side));
    return {};
  }
  Grid<char> letters(static_cast<int>(width), static_cast<int>(rows.size()));
  for (const TilePos tile : letters.bounds()) letters[tile] = rows[tile.y][tile.x];
  const auto is_unknown = [&](char letter) {
    return plan::is_furniture(letter) &&
           std::ranges::count(rules.obstacles, letter, &ObstacleKind::letter) == 0;
  };
  const auto has_unknown = [&](const std::string& row) { return std::ranges::any_of(row, is_unknown); };
  if (!is_valid_plan(letters) || std::ranges::any_of(rows, has_unknown))
    table["plan"].refuse(errors::bad_plan());
  std::ptrdiff_t loot = 0;
  for (const std::string& row : rows) loot += std::ranges::count(row, plan::loot);
  if (loot > most_loot_in_plan && table.origin() == RulesOrigin::visitor)
    table["plan"].refuse(errors::too_much_loot(most_loot_in_plan));
  return letters;
}

void read_buildings(const ContentValue& file, const LootTables& loot, Rules& rules) {
  for (const ContentValue& table : file["buildings"].kinds(building_table)) {
    rules.buildings.push_back({table.name(), read_plan(table, rules), loot.named_by(table["loot"]),
                               read_time_if_any(rules, table["alarm_time"]), table["shore"].flag()});
  }
}

Land read_one_land(const ContentValue& table, const LootTables& loot, const Rules& rules) {
  const auto ratio_of_obstacle = [&](const ObstacleKind& kind) {
    return &kind == &rules[rules.door] || kind.letter != '\0' ? 0
                                                              : table["obstacles"][kind.id].whole(0, 1000);
  };
  const auto odds_of_building = [&](const BuildingKind& kind) {
    return table["buildings"].for_kind(building_table.group, kind.id).whole(0, 1000);
  };
  Land land{.id = table.name(),
            .names = table["names"].words(50),
            .walls = table["walls"].real(0, 1),
            .obstacles_per_100_tiles = table["obstacles_per_100_tiles"].in_packs(0, 5).real(0, 10),
            .buildings_per_100_tiles = table["buildings_per_100_tiles"].in_packs(0, 0.6).real(0, 1),
            .obstacle_ratios = mapped(rules.obstacles, ratio_of_obstacle),
            .building_odds = mapped(rules.buildings, odds_of_building),
            .lakes = table["lakes"].whole(0, 3),
            .loot = loot.named_by(table["loot"])};
  if (const ContentValue landmark = table["landmark"]; landmark.exists())
    land.landmark = landmark.one_of<BuildingKindId>(mapped(rules.buildings, std::mem_fn(&BuildingKind::id)));
  // A new land's places are named for it.
  if (!table.bases().empty() && !table["names"].is_in_file()) land.names.assign(land.names.size(), land.id);
  if (std::reduce(land.building_odds.begin(), land.building_odds.end()) == 0)
    land.buildings_per_100_tiles = 0;
  if (std::ranges::any_of(land.names,
                          [](const std::string& name) { return name.size() > longest_place_name; }))
    table["names"].refuse(errors::name_too_long(longest_place_name));
  return land;
}

}  // namespace

void read_land(const ContentValue& file, const ContentValue& set, Rules& rules) {
  read_map(file["map"], set, rules);
  const ContentValue river = file["river"];
  rules.river = {.count = set["rivers"].whole(0, 2),
                 .width = river["width"].real(100, 500),
                 .slows_to = river["slows_to"].real(0.3F, 1),
                 .bridge_spacing = river["bridge_spacing"].whole(6, 1000)};
  read_obstacles(file, rules);
  const LootTables loot(file["loot"], rules);
  read_buildings(file, loot, rules);
  const std::vector<ContentValue> lands = file["lands"].kinds(land_table);
  rules.lands = mapped(lands, [&](const ContentValue& table) { return read_one_land(table, loot, rules); });
  const auto ids = mapped(rules.lands, std::mem_fn(&Land::id));
  std::vector<LandId>& in_play = rules.map.lands;
  in_play =
      mapped(set["lands"].list(1, 50), [&](const ContentValue& name) { return name.one_of<LandId>(ids); });
  if (set["lands"].is_in_file()) return;
  const auto is_in_play = [&](const std::string& id) {
    return std::ranges::any_of(in_play, [&](LandId land) { return rules[land].id == id; });
  };
  for (std::size_t land = 0; land < lands.size(); ++land) {
    if (std::ranges::any_of(lands[land].bases(), is_in_play)) in_play.push_back(static_cast<LandId>(land));
  }
}

}  // namespace parlor::royale
