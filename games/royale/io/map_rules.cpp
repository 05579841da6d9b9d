#include "royale/io/map_rules.hpp"

#include <algorithm>
#include <numeric>

#include "engine/quote.hpp"
#include "royale/errors.hpp"
#include "royale/io/item_rules.hpp"
#include "royale/shared/building.hpp"

namespace parlor::royale {

namespace {

constexpr std::size_t longest_place_name = 24;

void read_map(const ContentValue& table, const ContentValue& set, Rules& rules) {
  rules.map = {.size = table["size"].real(2000, 20'000),
               .min_size = table["min_size"].real(2000, 20'000),
               .tile = static_cast<float>(table["tile"].whole(50, 200)),
               .min_room = table["min_room"].whole(4, 50),
               .opening = table["opening"].whole(1, 20),
               .longest_wall = table["longest_wall"].whole(2, 400),
               .obstacle_margin = table["obstacle_margin"].whole(1, 10),
               .scale = set["map_scale"].real(1, 1.5F),
               .building_wall = table["building_wall"].real(20, 50),
               .place_size = set["place_size"].whole(20, 1000)};
}

void read_obstacles(const ContentValue& file, Rules& rules) {
  for (const ContentValue& table : file["obstacles"].members()) {
    const bool square = table["size"].exists();
    float radius = table["radius"].exists() ? table["radius"].real(10, 200) : 0;
    if (square) radius = table["size"].real(20, 400) / 2;
    if (radius > rules.map.tile) {
      table[square ? "size" : "radius"].refuse_with(file["map"]["tile"], errors::obstacle_too_large());
    }
    rules.obstacles.push_back({.id = table.name(),
                               .square = square,
                               .radius = radius,
                               .canopy = table["canopy"].exists() ? table["canopy"].real(0, 200) : 0,
                               .health = table["health"].real(1, 100'000),
                               .drops = table["drops"].whole(0, 10)});
  }
  rules.door = static_cast<ObstacleKindId>(rules.obstacles.size());
  rules.obstacles.push_back({.id = "door", .square = true});
}

Grid<char> read_plan(const ContentValue& table) {
  const std::vector<std::string> rows = table["plan"].words(plan::longest_side);
  const std::size_t width = rows.empty() ? 0 : rows[0].size();
  if (width > plan::longest_side ||
      std::ranges::any_of(rows, [&](const std::string& row) { return row.size() != width; })) {
    table["plan"].refuse(errors::ragged_plan(plan::longest_side));
    return {};
  }
  Grid<char> letters(static_cast<int>(width), static_cast<int>(rows.size()));
  for (const TilePos tile : letters.bounds()) letters[tile] = rows[tile.y][tile.x];
  if (!is_valid_plan(letters)) {
    table["plan"].refuse(errors::bad_plan());
  }
  return letters;
}

void read_buildings(const ContentValue& file, Rules& rules) {
  const ContentValue loot = file["loot"];
  for (const ContentValue& table : file["buildings"].members()) {
    std::string source = table["loot"].word();
    if (source != "house" && source != "bunker" && source != "airdrop") {
      table["loot"].refuse(errors::unknown_loot());
      source = "house";
    }
    rules.buildings.push_back({table.name(), read_plan(table), read_odds(rules, loot[source])});
  }
}

std::vector<int> read_ratios(const ContentValue& table, const auto& kinds) {
  std::vector<int> ratios;
  ratios.reserve(kinds.size());
  for (const auto& kind : kinds) ratios.push_back(table[kind.id].whole(0, 1000));
  return ratios;
}

Land read_one_land(const ContentValue& table, const Rules& rules) {
  Land land{.id = table.name(),
            .names = table["names"].words(50),
            .walls = table["walls"].real(0, 1),
            .obstacles_per_100_tiles = table["obstacles_per_100_tiles"].real(0, 10),
            .buildings_per_100_tiles = table["buildings_per_100_tiles"].real(0, 1),
            .obstacle_ratios = read_ratios(table["obstacles"], rules.obstacles),
            .building_odds = read_ratios(table["buildings"], rules.buildings)};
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
  read_buildings(file, rules);
  for (const ContentValue& table : file["lands"].members())
    rules.lands.push_back(read_one_land(table, rules));
  for (const std::string& id : set["lands"].words(50)) {
    const auto found = std::ranges::find(rules.lands, id, &Land::id);
    if (found == rules.lands.end()) {
      set["lands"].refuse(errors::unknown_land(in_quotes(id)));
    } else {
      rules.map.lands.push_back(static_cast<LandId>(found - rules.lands.begin()));
    }
  }
  if (rules.map.lands.empty()) set["lands"].refuse(errors::no_lands());
}

}  // namespace parlor::royale
