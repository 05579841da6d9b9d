// Sets up small worlds by hand, under the default rules.

#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "royale/io/rules_file.hpp"
#include "royale/sim/goals.hpp"
#include "royale/sim/loot.hpp"
#include "royale/sim/snapshot_builder.hpp"
#include "royale/sim/step.hpp"
#include "royale/sim/systems.hpp"

namespace parlor::royale {

template <class Id, class Things>
Id named(const Things& things, std::string_view id) {
  const auto found = std::ranges::find(things, id, &Things::value_type::id);
  EXPECT_NE(found, things.end()) << id;
  return static_cast<Id>(found - things.begin());
}
inline ItemId item(std::string_view id) { return named<ItemId>(default_rules().items, id); }
inline WeaponId weapon(std::string_view id) { return named<WeaponId>(default_rules().weapons, id); }

inline const Rules& classic_rules() { return default_rule_sets().classic; }

/// Modern without its island, so that everybody starts on the ground.
inline const Rules& inland_rules() {
  static const Rules rules =
      read_rules(
          "game = 'royale'\nversion = 1\nmodern = { island = false, lands = ['town', 'desert'] }\n"
          "lands.town.walls = 0.9\nlands.desert.walls = 0.9")
          .value()
          .modern;
  return rules;
}

inline Site site_of(std::string_view kind, TilePos corner) {
  return {named<BuildingKindId>(default_rules().buildings, kind), corner};
}

/// Unturned, its inside is from (3372, 2872) to (3828, 3228), and its door is to the south, at (3550, 3250).
/// Its window is to the north, at (3650, 2850).
inline Site cottage(std::uint8_t turns = 0) {
  return {named<BuildingKindId>(default_rules().buildings, "cottage"), {33, 28}, turns};
}
constexpr Vec2 indoors{3550, 3050};
constexpr Vec2 doorstep{3550, 3330};
constexpr ObstacleId front_door{0};

constexpr Seat first{0};
constexpr Seat second{1};
constexpr Seat third{2};
constexpr Seat fourth{3};
constexpr Ticks a_second = 60;

constexpr Vec2 east{1, 0};
constexpr Vec2 middle{3000, 3000};

inline Command walking(Vec2 way) {
  Command command;
  command.steer(way, {});
  return command;
}
inline Command firing(Vec2 way = east) {
  return {.aim = Angle::of(way).rounded_to(Command::aim_bits), .firing = true};
}
template <class Argument = int>
Command doing(Verb verb, Argument argument = {}) {
  return {.action = {verb, static_cast<std::uint8_t>(argument)}};
}

inline Command throwing(std::string_view grenade, std::uint8_t reach = Action::full_reach) {
  Command command = doing(Verb::use, item(grenade));
  command.action.reach = reach;
  return command;
}

/// A field 6,000 px square.
struct Layout {
  std::vector<std::vector<Vec2>> teams;
  std::vector<TileRect> walls;
  std::vector<std::pair<std::string_view, TilePos>> obstacles;
  std::vector<Site> sites;
  std::vector<Course> rivers;
  std::vector<Box> bridges;
  std::vector<Vec2> cars;
  std::vector<Vec2> beacons;
};

inline World build_world(const Layout& layout, const Rules& rules, std::uint64_t seed = 1) {
  Grid<bool> walls(60, 60);
  for (const TileRect& wall : layout.walls) walls.fill(wall, true);
  auto map = std::make_shared<Map>(Landscape{.walls = walls,
                                             .rivers = layout.rivers,
                                             .bridges = layout.bridges,
                                             .sites = layout.sites,
                                             .beacons = layout.beacons},
                                   rules);
  for (const auto& [kind, corner] : layout.obstacles)
    map->add(corner, named<ObstacleKindId>(rules.obstacles, kind), rules);
  World world(rules, map, seed);
  for (const auto& team : layout.teams) add_team(world, team);
  for (const Vec2 place : layout.cars) world.cars.push_back({{place}});
  open_zone(world);
  index_players(world);
  index_world(world);
  return world;
}

inline void arm(Body& body, std::string_view gun) {
  body.inventory[Slot::first_gun] = {weapon(gun),
                                     static_cast<std::uint16_t>(default_rules()[weapon(gun)].magazine)};
  body.inventory.held = Slot::first_gun;
}

/// A world, stepped by hand.
struct TestWorld {
  explicit TestWorld(const Layout& layout, const Rules& rules = default_rules(), std::uint64_t seed = 1)
      : world(build_world(layout, rules, seed)) {}

  Body& operator[](Seat seat) { return world[seat].body; }

  /// The seat gives the command for some ticks, while everybody else stands still.
  void run(Seat seat, const Command& command, Ticks ticks = 1) {
    for (; ticks > 0; --ticks) {
      std::vector<Order> orders;
      orders.reserve(world.seats.size());
      for (const Seat one : world.seats) orders.push_back({one, one == seat ? command : Command{}});
      step(world, orders, vision);
    }
  }
  void wait(Ticks ticks) { run(first, {}, ticks); }

  /// Fires once, and lets the shot land.
  void shoot(Seat seat, Vec2 way = east) {
    run(seat, firing(way));
    wait(3 * a_second / 2);
  }

  Snapshot snapshot(Seat seat) {
    if (!world.is_view_tick()) wait(1);
    index_world(world);
    Terrain memory(*world.map, Condition::intact);
    Snapshot out;
    build_snapshot(world, seat, memory, vision, out);
    return out;
  }

  void give(Seat seat, std::string_view id) {
    (*this)[seat].inventory[item(id)] = static_cast<std::uint16_t>(world.rules[item(id)].stack);
  }
  void pick_up(Seat seat, std::string_view id) {
    add_pile(world, (*this)[seat].position, item(id), world.rules[item(id)].stack);
    run(seat, doing(Verb::interact, index(item(id)) + 1));
  }

  [[nodiscard]] int on_the_ground(std::string_view id) const {
    int count = 0;
    for (const Pile& pile : world.piles) count += pile.item == item(id) ? pile.count : 0;
    return count;
  }

  World world;
  Vision vision;
};

/// `first` in the middle, `second` at an offset, and a bystander who keeps the match from ending.
inline Layout duel(Vec2 offset) { return {.teams = {{middle}, {middle + offset}, {{3000, 5500}}}}; }

}  // namespace parlor::royale
