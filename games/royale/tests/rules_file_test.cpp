#include <utility>

#include <gmock/gmock.h>

#include "royale/data/rules_toml.hpp"
#include "royale/game.hpp"
#include "royale/tests/test_world.hpp"

namespace parlor::royale {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string with_header(std::string_view body) {
  return "game = \"royale\"\nversion = 1\n" + std::string(body);
}

std::string complaints(const std::string& toml) {
  const auto game = make_game()->with_rules(toml);
  std::string all;
  for (const Error& one : game ? Errors{} : game.error()) all += one.text() + '\n';
  return all;
}

TEST(RulesFile, TheDefaultsCanBePlayed) { EXPECT_EQ(complaints(std::string(rules_toml)), ""); }

TEST(RulesFile, NeedsOnlyTheKeysThatItChanges) {
  const Rules rules = read_rules(with_header("[weapons.sniper]\nrange = 900")).value().modern;
  EXPECT_EQ(rules[weapon("sniper")].range, 900);
  EXPECT_EQ(rules[weapon("sniper")].head_damage, 90);
}

TEST(RulesFile, ARuleSetsTableChangesOnlyThatRuleSet) {
  const RuleSets sets = read_rules(with_header("[classic]\ncars_per_player = 1")).value();
  EXPECT_EQ(sets.classic.car.per_player, 1);
  EXPECT_EQ(sets.modern.car.per_player, default_rules().car.per_player);
}

TEST(RulesFile, ClassicHasOnlyItsOwnItemsInPlay) {
  std::string in_play;
  for (const Item& one : classic_rules().items)
    in_play += one.in_play && one.kind == ItemKind::gun ? one.id + ' ' : "";
  EXPECT_EQ(in_play, "pistol shotgun sniper ");
  EXPECT_TRUE(std::ranges::all_of(default_rules().items, &Item::in_play));
}

TEST(RulesFile, OddsByRarityApplyToWhatATableDoesNotName) {
  const Rules rules = read_rules(with_header("[modern.floor]\nepic_guns = 9\nrailgun = 0")).value().modern;
  EXPECT_EQ(rules.loot.floor[index(item("minigun"))], 9);
  EXPECT_EQ(rules.loot.floor[index(item("railgun"))], 0);
}

TEST(RulesFile, OneThatKnowsOnlyTheReleasedKindsStillLoads) {
  EXPECT_EQ(
      complaints(with_header(
          "map = { tile = 60, size = 6000 }\nplayer.body_radius = 20\nview = { width = 1400, height = 800 }\n"
          "loot = { start = ['supply_crate'], start_reach = 200 }\n"
          "obstacles = { rock.radius = 50, crate.size = 100 }")),
      "");
  EXPECT_THAT(complaints(with_header("obstacles.rock.radius = 150")), HasSubstr("at most two tiles"));
}

TEST(RulesFile, APlanInCapitalsReadsTheSame) {
  const auto plan_of = [](const std::string& rows) {
    return read_rules(with_header("[buildings.cottage]\nplan = " + rows)).value().modern.buildings[0].plan;
  };
  EXPECT_EQ(plan_of("['#W##', '#LB#', '#D##']"), plan_of("['#w##', '#lb#', '#d##']"));
}

TEST(RulesFile, AKindThatIsBasedOnAnotherReplacesABuiltInOneOfItsId) {
  const Rules rules =
      read_rules(with_header("[weapons.revolver]\nbased_on = 'sniper'\nmagazine = 3")).value().modern;
  EXPECT_EQ(rules[weapon("revolver")].range, 1500);
  EXPECT_EQ(rules[weapon("revolver")].reload_rounds, 0);
  EXPECT_EQ(rules[weapon("revolver")].magazine, 3);
  EXPECT_THAT(complaints(with_header("[weapons.fists]\nbased_on = 'rifle'")),
              StartsWith("line 4, weapons.fists.based_on"));
  EXPECT_THAT(complaints(with_header("[weapons.rifle]\nbased_on = 'rifle'")),
              StartsWith("line 4, weapons.rifle.based_on"));
}

TEST(RulesFile, ReadsTheSameAsWindowsSavesIt) {
  const auto rules = read_rules(
      "\xEF\xBB\xBF# Mine\r\n\r\ngame = \"Royale\"\r\nversion = "
      "1\r\n[player]\r\n\tspeed=400.0\r\n[loot]\r\nstart = [\" Sniper\"]");
  ASSERT_TRUE(rules);
  EXPECT_EQ(rules->modern.player.speed, 400);
  EXPECT_EQ(rules->classic.loot.start, std::vector{item("sniper")});
}

TEST(RulesFile, NamesTheLineAndKeyOfEachProblem) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[player]\nspeed = -1", "line 4, player.speed: must be a number from 30 to 1500"},
      {"[player]\nspeed = \"fast\"", "line 4, player.speed: must be a number"},
      {"[player]\nspeed = nan", "line 4, player.speed: must be a number"},
      {"[player]\nsped = 3", "line 4, player.sped: is not a setting; the nearest is \"speed\""},
      {"[Player]\nspeed = 3", "line 4, player.speed: must be a number from 30"},
      {"player = 3", "line 3, player: must be a table"},
      {"[player]\nspeed = 3,5", "line 4, \"speed = 3,5\": this is not TOML"},
      {"[weapons.pistol]\n\nmagazine = 2.5", "line 5, weapons.pistol.magazine: must be a whole number"},
      {"[weapons.pistol]\nammo = \"pistol\"",
       R"(line 4, weapons.pistol.ammo: "pistol" is unknown; the nearest is "pistol_ammo")"},
      {"[match]\ntick_rate = 100", "line 4, match.tick_rate: send_rate must divide tick_rate"},
      {"[player]\nbody_radius = 60", "line 4, player.body_radius: a body must fit"},
      {"[bots.hard]\nreaction = 0.1", "line 4, bots.hard.reaction: must be a number from 0.2"},
      {"[loot]\nstart = [\"rifel\"]", R"(line 4, loot.start: "rifel" is unknown; the nearest is "rifle")"},
      {"[zone]\nphases = []", "line 4, zone.phases: needs at least one phase"},
      {"[zone]\nphases = [\n{ wait = 1, shrink = 1, radius = 0.1, damage = 1 }]",
       "line 5, zone.phases[1].radius: must be 0 in the last"},
      {"[zone]\nphases = [\n{ wait = 1, radius = 0, damage = 1 }]",
       "line 5, zone.phases[1].shrink: is missing"},
      {"[buildings.barn]\nplan = [\"###\", \"#.#\", \"###\"]", "line 4, buildings.barn.plan: "},
      {"[modern]\nlands = [\"forrest\"]",
       R"(line 4, modern.lands: "forrest" is unknown; the nearest is "forest")"},
      {"[loot]\nstart_reach = 1000", "line 4, loot.start_reach: the map has too few places"},
      {"[map]\nmin_room = 30", "line 4, map.min_room: the map has too few rooms for 100 players"},
  };
  for (const auto& [body, expected] : cases) EXPECT_THAT(complaints(with_header(body)), StartsWith(expected));
  EXPECT_THAT(complaints(with_header("[player]\nspeed = 0\nhealth = 0")),
              testing::AllOf(HasSubstr("line 4"), HasSubstr("line 5")));
}

TEST(RulesFile, SaysWhenItIsForAnotherGameOrANewerParlor) {
  EXPECT_THAT(complaints(""), StartsWith("line 1, game: is missing"));
  EXPECT_THAT(complaints("game = \"chess\"\nversion = 1"), StartsWith("line 1, game: must be \"royale\""));
  EXPECT_THAT(complaints("game = \"royale\"\nversion = 2\nnew_key = 1"),
              StartsWith("line 2, version: this file is for a newer Parlor"));
}

TEST(RulesFile, RefusesWhatIsTooLargeOrTooDeep) {
  EXPECT_THAT(complaints(std::string(300'000, ' ')), HasSubstr("at most 256 kB"));
  EXPECT_THAT(complaints(with_header("a = " + std::string(50'000, '['))), StartsWith("line 3"));
  std::string dotted = "a";
  for (int i = 0; i < 50'000; ++i) dotted += ".a";
  EXPECT_THAT(complaints(with_header(dotted + " = 1")), StartsWith("line 3"));
}

}  // namespace
}  // namespace parlor::royale
