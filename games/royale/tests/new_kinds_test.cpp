#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "royale/io/rules_file.hpp"
#include "royale/shared/inventory.hpp"
#include "royale/sim/spawning.hpp"

namespace parlor::royale {
namespace {

std::expected<RuleSets, Errors> read_added(const std::string& body) {
  return read_rules({"game = 'royale'\nversion = 1\n" + body, RulesOrigin::visitor});
}

std::size_t place_of(const auto& kinds, std::string_view id) {
  return std::ranges::find_if(kinds, [&](const auto& kind) { return kind.id == id; }) - kinds.begin();
}

TEST(NewKinds, AGunLiesWhereItsBaseDoesUnlessATableNamesIt) {
  const auto [modern, classic] =
      read_added("weapons.carbine.based_on = 'rifle'\nmodern.crate.carbine = 0").value();
  const std::size_t carbine = place_of(modern.items, "carbine");
  EXPECT_EQ(modern.loot.floor.at(carbine), 3);
  EXPECT_EQ(modern.buildings.at(place_of(modern.buildings, "ship")).loot.at(carbine), 9);
  EXPECT_EQ(modern.loot.crate.at(carbine), 0);
  EXPECT_FALSE(classic.items.at(carbine).in_play);
}

TEST(NewKinds, BotsValueAGunByItsNumbers) {
  const Rules rules = read_added(
                          "weapons.toy = { based_on = 'rifle', body_damage = 1, head_damage = 2 }\n"
                          "weapons.twin.based_on = 'rifle'\n"
                          "weapons.cannon = { based_on = 'rifle', body_damage = 44, head_damage = 96 }")
                          .value()
                          .modern;
  const auto appeal = [&](const char* id) {
    return rules.weapons.at(place_of(rules.weapons, id)).appeal /
           rules.weapons.at(place_of(rules.weapons, "rifle")).appeal;
  };
  EXPECT_LT(appeal("toy"), 0.35F);
  EXPECT_EQ(appeal("twin"), 1);
  EXPECT_NEAR(appeal("cannon"), 2, 0.02F);
}

TEST(NewKinds, BetterArmourIsTakenAndCounts) {
  const Rules rules = read_added("armour.plate = { based_on = 'vest', absorbs = 0.6 }").value().modern;
  const auto vest = static_cast<ItemId>(place_of(rules.items, "vest"));
  const auto plate = static_cast<ItemId>(place_of(rules.items, "plate"));
  Inventory inventory;
  inventory[vest] = 1;
  EXPECT_TRUE(inventory.has_room_for(plate, rules));
  inventory[vest] = 0;
  inventory[plate] = 1;
  EXPECT_EQ(inventory.protection(rules.vests, rules), 0.6F);
  EXPECT_FALSE(inventory.has_room_for(vest, rules));
}

TEST(NewKinds, ALandAndABuildingJoinTheirBases) {
  const auto [modern, classic] =
      read_added("buildings.shed.based_on = 'barn'\nlands.moor.based_on = 'farm'").value();
  const auto moor = static_cast<LandId>(place_of(modern.lands, "moor"));
  EXPECT_EQ(modern.map.lands.back(), moor);
  EXPECT_EQ(modern[moor].building_odds.at(place_of(modern.buildings, "shed")), 5);
  EXPECT_EQ(classic.map.lands.size(), 1U);
}

TEST(NewKinds, TheMostThatAPackMayAddFitAnInventory) {
  std::string body;
  for (const auto& [table, base, count] : {std::tuple{"weapons", "pistol", 16},
                                           {"ammo", "rifle_ammo", 4},
                                           {"medicine", "medkit", 3},
                                           {"armour", "vest", 4},
                                           {"boosts", "soda", 2},
                                           {"backpacks", "satchel", 2},
                                           {"perks", "medic", 4},
                                           {"scopes", "scope", 2}}) {
    for (int i = 0; i < count; ++i) body += fmt::format("{0}.{0}{1}.based_on = '{2}'\n", table, i, base);
  }
  EXPECT_EQ(read_added(body).value().modern.items.size(), max_item_kinds);
}

TEST(VisitorsPack, StartsWhereTheBuiltInRulesDoUnlessItsMapHasNoCover) {
  const RuleSets same = read_added("").value();
  const auto last_start = [](const Rules& rules, int teams, int team_size, std::uint64_t seed) {
    return create_world({teams, team_size, seed, seed}, rules).value().players.back().body.position;
  };
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    for (const auto& [teams, size] : {std::pair{100, 1}, {25, 4}, {12, 1}, {2, 2}}) {
      EXPECT_EQ(last_start(same.modern, teams, size, seed), last_start(default_rules(), teams, size, seed));
      EXPECT_EQ(last_start(same.classic, teams, size, seed),
                last_start(default_rule_sets().classic, teams, size, seed));
    }
  }
  const std::string open =
      "modern.island = false\nmodern.map_scale = 1\nmodern.lands = "
      "['town']\nlands.town.buildings_per_100_tiles = 0\nview.width = "
      "2800";
  EXPECT_FALSE(read_rules("game = 'royale'\nversion = 1\n" + open));
  EXPECT_EQ(create_world({.teams = 100}, read_added(open).value().modern).value().players.size(), 100U);
}

TEST(NewKinds, WhatCannotWorkIsRefused) {
  const auto mistake = [](const char* body) { return read_added(body).error().front().text(); };
  EXPECT_THAT(mistake("ammo.rifle.based_on = 'rifle_ammo'"), testing::HasSubstr("name of something else"));
  EXPECT_THAT(mistake("weapons.x = { based_on = 'machete', magazine = 3 }"),
              testing::HasSubstr("another sort"));
  EXPECT_THAT(mistake("weapons.x = { based_on = 'smg', pellets = 9 }"),
              testing::HasSubstr("25 pellets a second"));
}

}  // namespace
}  // namespace parlor::royale
