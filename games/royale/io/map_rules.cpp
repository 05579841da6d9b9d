#include "royale/io/map_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "royale/io/item_rules.hpp"
#include "royale/shared/building.hpp"

namespace parlor::royale {

namespace {

constexpr std::size_t longest_place_name = 24;

void read_map(const RulesTable& table, const RulesTable& set, Rules& rules) {
  rules.map = {.size = table.real("size", 2000, 20'000),
               .min_size = table.real("min_size", 2000, 20'000),
               .tile = static_cast<float>(table.whole("tile", 50, 200)),
               .min_room = table.whole("min_room", 4, 50),
               .opening = table.whole("opening", 1, 20),
               .longest_wall = table.whole("longest_wall", 2, 400),
               .obstacle_margin = table.whole("obstacle_margin", 1, 10),
               .scale = set.real("map_scale", 1, 1.5F),
               .building_wall = table.real("building_wall", 20, 50),
               .place_size = set.whole("place_size", 20, 1000)};
}

void read_obstacles(const RulesTable& file, Rules& rules) {
  for (const RulesTable& table : file.table("obstacles").tables()) {
    const bool square = table.has("size");
    float radius = table.has("radius") ? table.real("radius", 10, 200) : 0;
    if (square) radius = table.real("size", 20, 400) / 2;
    if (radius > rules.map.tile) {
      table.refuse_together(square ? "size" : "radius", file.table("map"), "tile",
                            "an obstacle can be at most two tiles across");
    }
    rules.obstacles.push_back({.id = table.name(),
                               .square = square,
                               .radius = radius,
                               .canopy = table.has("canopy") ? table.real("canopy", 0, 200) : 0,
                               .health = table.real("health", 1, 100'000),
                               .drops = table.whole("drops", 0, 10)});
  }
  rules.door = static_cast<ObstacleKindId>(rules.obstacles.size());
  rules.obstacles.push_back({.id = "door", .square = true});
}

Grid<char> read_plan(const RulesTable& table) {
  const std::vector<std::string> rows = table.words("plan", plan::longest_side);
  const std::size_t width = rows.empty() ? 0 : rows[0].size();
  if (width > plan::longest_side ||
      std::ranges::any_of(rows, [&](const std::string& row) { return row.size() != width; })) {
    table.refuse("plan", fmt::format("its rows must all be of one length, at most {}", plan::longest_side));
    return {};
  }
  Grid<char> letters(static_cast<int>(width), static_cast<int>(rows.size()));
  for (const TilePos tile : letters.bounds()) letters[tile] = rows[tile.y][tile.x];
  if (!is_sound(letters)) {
    table.refuse("plan",
                 "must have # all round but for at least one d, each between two # and with floor behind it, "
                 "and only #, . and l inside");
  }
  return letters;
}

void read_buildings(const RulesTable& file, Rules& rules) {
  const RulesTable loot = file.table("loot");
  for (const RulesTable& table : file.table("buildings").tables()) {
    std::string source = table.word("loot");
    if (source != "house" && source != "bunker" && source != "airdrop") {
      table.refuse("loot", R"(must be "house", "bunker" or "airdrop")");
      source = "house";
    }
    rules.buildings.push_back({table.name(), read_plan(table), read_odds(rules, loot, source)});
  }
}

std::vector<int> read_ratios(const RulesTable& table, const auto& kinds) {
  std::vector<int> ratios;
  ratios.reserve(kinds.size());
  for (const auto& kind : kinds) ratios.push_back(table.has(kind.id) ? table.whole(kind.id, 0, 1000) : 0);
  return ratios;
}

Land read_one_land(const RulesTable& table, const Rules& rules) {
  Land land{.id = table.name(),
            .names = table.words("names", 50),
            .walls = table.real("walls", 0, 1),
            .obstacles_per_100_tiles = table.real("obstacles_per_100_tiles", 0, 10),
            .buildings_per_100_tiles = table.real("buildings_per_100_tiles", 0, 1),
            .obstacle_ratios = read_ratios(table.table("obstacles"), rules.obstacles),
            .building_odds = read_ratios(table.table("buildings"), rules.buildings)};
  if (std::reduce(land.building_odds.begin(), land.building_odds.end()) == 0)
    land.buildings_per_100_tiles = 0;
  if (std::ranges::any_of(land.names,
                          [](const std::string& name) { return name.size() > longest_place_name; }))
    table.refuse("names", fmt::format("a name can be at most {} bytes long", longest_place_name));
  return land;
}

}  // namespace

void read_land(const RulesTable& file, const RulesTable& set, Rules& rules) {
  read_map(file.table("map"), set, rules);
  const RulesTable river = file.table("river");
  rules.river = {.count = set.whole("rivers", 0, 2),
                 .width = river.real("width", 100, 500),
                 .slows_to = river.real("slows_to", 0.3F, 1),
                 .bridge_spacing = river.whole("bridge_spacing", 6, 1000)};
  read_obstacles(file, rules);
  read_buildings(file, rules);
  for (const RulesTable& table : file.table("lands").tables())
    rules.lands.push_back(read_one_land(table, rules));
  for (const std::string& id : set.words("lands", 50)) {
    const auto found = std::ranges::find(rules.lands, id, &Land::id);
    if (found == rules.lands.end()) {
      set.refuse("lands", fmt::format("there is no land called {:?}", id));
    } else {
      rules.map.lands.push_back(static_cast<LandId>(found - rules.lands.begin()));
    }
  }
  if (rules.map.lands.empty()) set.refuse("lands", "needs at least one key of [lands]");
}

}  // namespace parlor::royale
