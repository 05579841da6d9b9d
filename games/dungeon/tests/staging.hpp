#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "dungeon/io/content_file.hpp"
#include "dungeon/sim/auto_travel.hpp"

namespace parlor::dungeon {

constexpr Order strike{Verb::Strike};
constexpr Order wait{Verb::Wait};

inline ItemId item(std::string_view label) {
  return find_key<ItemId>(default_content()->items, label).value();
}

/// `#` is a wall, `@` the hero, who faces right, `=` a chest, `o` a barrel, and a digit the mob with that
/// place in `kinds`.
inline World stage(const std::vector<std::string>& rows, const std::vector<std::string>& kinds = {},
                   const SharedContent& content = default_content()) {
  Level level{
      .open = CellSet({{0, 0}, {static_cast<int>(rows[0].size()) - 1, static_cast<int>(rows.size()) - 1}})};
  for (const TilePos cell : level.open.bounds()) {
    const char sign = rows[cell.y][cell.x];
    if (sign != '#') level.open.add(cell);
    if (sign == '@') level.spawn = cell;
    if (sign == '=') level.props.push_back({PropKind::chest, cell, item("Axe:2")});
    if (sign == 'o') level.props.push_back({PropKind::decoration, cell, item("Meat")});
    if (sign >= '0' && sign <= '9')
      level.mobs.push_back({find_key<SpeciesId>(content->species, kinds.at(sign - '0')).value(), cell});
  }
  level.scenery = std::make_shared<Scenery>(scenery_for(level.open, content->themes[0]));
  World world(content, {.map = 1}, level);
  world.hero.facing = Facing::right;
  return world;
}

inline void repeat(World& world, const Order& order, int times) {
  for (; times > 0; --times) apply_order(world, order);
}

inline Buffer read_file(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  const std::string text = content.str();
  return {text.begin(), text.end()};
}

}  // namespace parlor::dungeon
