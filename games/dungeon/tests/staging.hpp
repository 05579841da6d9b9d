#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "dungeon/io/content_file.hpp"
#include "dungeon/sim/auto_travel.hpp"

namespace parlor::dungeon {

constexpr Order strike{Verb::Strike};
constexpr Order wait{Verb::Wait};
constexpr Order step(Facing facing) { return {Verb::Step, index(facing)}; }

inline ItemId item(std::string_view label) {
  return find_key<ItemId>(default_content()->modern->items, label).value();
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
  world.heroes[0].facing = Facing::right;
  return world;
}

/// As `stage`, under Modern's rules, for heroes with no gear, no traits and 100 health. There are more signs:
/// `B` is a second hero, and the rest are the grounds of a set piece, `+` a door, `L` a locked one, `G` a
/// gate and `S` a secret door.
inline World modern_stage(const std::vector<std::string>& rows, const std::vector<std::string>& kinds = {}) {
  const SharedContent& content = default_content()->modern;
  const World classic = stage(rows, kinds, content);
  Level level{.open = classic.open,
              .scenery = classic.scenery,
              .spawn = classic.heroes[0].cell,
              .props = classic.props,
              .ground = classic.terrain.ground};
  std::optional<TilePos> second;
  for (const TilePos cell : level.open.bounds()) {
    const char sign = rows[cell.y][cell.x];
    if (const auto ground = std::string_view(".\"%~-*_+'LGS").find(sign); ground != std::string_view::npos)
      level.ground[cell] = static_cast<Ground>(ground);
    if (sign == 'S') level.open.remove(cell);
    if (sign == 'B') second = cell;
    if (sign >= '0' && sign <= '9')
      level.mobs.push_back({find_key<SpeciesId>(content->species, kinds.at(sign - '0')).value(), cell});
  }
  auto bare = std::make_shared<Content>(*content);
  bare->extras.classes = {{.key = "bare", .ability = item("Charge")}};
  bare->party.health = bare->party.damage = 0;
  bare->hero.starts_with.clear();
  World world(bare, {.plan = {.ruleset = Ruleset::modern, .heroes = second ? 2 : 1}, .map = 1}, level);
  if (second) world.heroes[1].cell = *second;
  for (Hero& hero : world.heroes) {
    hero.facing = Facing::right;
    hero.mana = 100;
  }
  world.look();
  return world;
}

/// Puts it in the first spell slot, known, and casts it.
inline void use_at(World& world, std::string_view label, TilePos cell) {
  world.meet(item(label));
  world.heroes[0].slots[slot::spells] = new_stack(world.content(), item(label));
  world.heroes[0].mana = 100;
  apply_order(world, {Verb::CastAt, slot::spells, cell});
}

inline bool happened(const World& world, EventKind kind) {
  return std::ranges::count(world.events, kind, &Event::kind) > 0;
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
