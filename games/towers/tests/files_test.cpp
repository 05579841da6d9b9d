#include <boost/algorithm/string/replace.hpp>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "core/mapped.hpp"
#include "core/random.hpp"
#include "scratch_folder.hpp"
#include "towers/bots/trial.hpp"
#include "towers/client/brush.hpp"
#include "towers/io/map_file.hpp"
#include "towers/shared/map_text.hpp"
#include "towers/tests/staging.hpp"

namespace parlor::towers {
namespace {

using boost::replace_all_copy;

constexpr std::string_view bend = "3 4 0\n0 2 7\n11 0 12\n";

std::string refusal(std::string_view text) {
  const auto map = read_map_file(text);
  return map ? "" : map.error().front().text();
}

std::string rules_refusal(const std::string& changes) {
  const auto rules = read_rules("game = 'towers'\nversion = 1\n" + changes);
  return rules ? "" : rules.error().front().text();
}

TEST(TowersMap, TheSampleLoadsWithClassicsRoute) {
  const std::string text = file_text("../shared/samples/towers/Map.txt");
  if (text.empty()) GTEST_SKIP() << "../shared/samples/towers is absent";
  EXPECT_EQ(inspect_file(map_file_kind(), text).value(),
            (nlohmann::json{
                {"kind", "tower-map"}, {"name", ""}, {"rows", 7}, {"columns", 14}, {"route_tiles", 29}}));
  EXPECT_EQ(read_map_file(text)->routes(), Field(Mode::classic).scenario.map.routes());
}

TEST(TowersMap, ATitleThatIsNotUtf8GivesWayToTheFilesName) {
  const ScratchFolder scratch;
  std::filesystem::create_directories(scratch.path);
  const std::filesystem::path file = scratch.path / "Trail.csv";
  std::ofstream(file) << "# \xD2\xF0\xEE\xEF\xE0\n3;4;0\n0;2;7\n";
  const nlohmann::json facts = map_file_kind().inspect_at(file).value();
  EXPECT_EQ(facts["name"], "Trail");
  EXPECT_TRUE(facts["warnings"].dump().contains("save the file as UTF-8"));
  EXPECT_EQ(map_file_kind().validate_at(file).warnings.size(), 1U);

  // A long title is cut between two letters.
  std::string title = "a";
  while (title.size() < 300) title += "я";
  EXPECT_EQ(inspect_file(map_file_kind(), "# " + title + "\n3;4;0\n0;2;7\n").value()["name"],
            title.substr(0, 239));
}

TEST(TowersMap, ThereAreSixteenCampaignMapsBesideClassicsAndAllAreSound) {
  EXPECT_EQ(built_in_maps().size(), 17U);
  for (const auto& [id, text] : built_in_maps()) {
    EXPECT_EQ(refusal(text), "") << id;
    EXPECT_TRUE(read_map(text)->warnings().empty()) << id;
    EXPECT_EQ(default_rules().scenario(Mode::campaign, id).map_id, id);
  }
}

TEST(TowersMap, TypedOrSavedFromASpreadsheetItLoadsTheSame) {
  const std::string plain(bend);
  std::string utf16 = "\xFF\xFE";
  for (const char letter : plain) utf16 += {letter, '\0'};
  for (const std::string& text :
       {replace_all_copy(plain, " ", "\t"), replace_all_copy(plain, " ", ","),
        replace_all_copy(plain, " ", " ; "), replace_all_copy(plain, "\n", "\r\n"),
        replace_all_copy(plain, "\n", "\r"), replace_all_copy(plain, "\n", ",,\n\n"),
        replace_all_copy(plain, " ", ".0,"), "\xEF\xBB\xBF" + plain, "Level 2\n" + plain,
        "sep=;\n\"Two rivers\";;\n;;\n" + plain, "# 1 2 3\n" + plain, "```csv\n" + plain + "```", utf16}) {
    ASSERT_EQ(refusal(text), "") << text;
    EXPECT_EQ(read_map(text)->tiles(), read_map(bend)->tiles());
  }
  EXPECT_EQ(read_map("sep=;\n\"Two rivers\";;\n" + plain)->title(), "Two rivers");
}

TEST(TowersMap, WhatIsWrongIsRefusedWithItsRowAndColumn) {
  EXPECT_EQ(refusal("3 4 0\n0 3 7"), "row 2, column 2: the road is broken here");
  EXPECT_EQ(refusal("3 4\n0 2 7\n0 0 0"), "row 1, column 3: this row must have 3 tiles, like the others");
  EXPECT_EQ(refusal("3 4 0\n0 2 7\n0 23 0"), "row 3, column 2: \"23\" is not a tile number from 0 to 22");
  EXPECT_EQ(refusal("O 0 0\n3 3 7"), "row 1, column 1: \"O\" is not a tile number from 0 to 22");
  for (const char* text : {"3,3,7\n0,,0", "3\t3\t7\n0\t\t0", ";3;3;7\n;0;;0"})
    EXPECT_EQ(refusal(text), "row 2, column 2: this cell is empty; grass is 0");
  EXPECT_EQ(refusal(",0,0\n3,3,7\n0,0,0"), "row 1, column 1: this cell is empty; grass is 0");
  EXPECT_EQ(refusal("#N/A,0,0\n3,3,7"), "row 1, column 1: \"#N/A\" is not a tile number from 0 to 22");
  EXPECT_EQ(refusal("3 7 7"), "row 1, column 3: this is a second castle");
  EXPECT_EQ(refusal("3 14 7\n0 0 0"), "row 2, column 2: the road is broken here");
  EXPECT_EQ(refusal(std::string(most_map_bytes + 1, ' ')), "a map file has at most 128 kB");
  EXPECT_EQ(refusal("0 3 7"), "row 1, column 2: the road must have an open end at an edge of the map");
  EXPECT_EQ(refusal("3 3 3"), "there is no castle (7)");
  EXPECT_EQ(refusal("Just a title"), "there are no rows of tile numbers");
}

TEST(TowersMap, ARoadOffTheRouteIsSceneryWithOneWarningForEachStretch) {
  const Map map = read_map_file("3 3 3 7\n0 0 0 0\n3 4 0 6\n0 6 0 0").value();
  EXPECT_EQ(map.routes().at(0).tiles.size(), 4U);
  ASSERT_EQ(map.warnings().size(), 2U);
  EXPECT_EQ(map.warnings()[0].tile, (TilePos{0, 2}));
  EXPECT_EQ(map.warnings()[1].tile, (TilePos{3, 2}));
}

TEST(TowersMap, NoSlipInOneTileOfASingleRoadPassesForAShorterRoute) {
  for (const auto& [id, text] : built_in_maps()) {
    const Map model = *read_map(text);
    if (model.routes().size() > 1) continue;
    for (const TilePos tile : model.routes()[0].tiles) {
      for (int number = 0; number <= static_cast<int>(Tile::log); ++number) {
        Grid<Tile> tiles = model.tiles();
        tiles[tile] = static_cast<Tile>(number);
        const Map slipped("", std::move(tiles));
        if (slipped.faults().empty())
          EXPECT_EQ(slipped.routes().at(0).tiles, model.routes()[0].tiles) << id << ", " << number;
      }
    }
  }
}

std::vector<std::pair<std::size_t, std::size_t>> entrances_and_lengths(std::string_view text) {
  return mapped(read_map_file(text).value().routes(),
                [](const Route& route) { return std::pair(route.entrance, route.tiles.size()); });
}

TEST(TowersMap, RoadsMeetForkAndCross) {
  using Found = std::vector<std::pair<std::size_t, std::size_t>>;
  EXPECT_EQ(entrances_and_lengths("3 3 7 3"), (Found{{0, 3}, {1, 2}}));
  EXPECT_EQ(entrances_and_lengths("3 14 3 7\n3 1 0 0"), (Found{{0, 4}, {1, 5}}));
  EXPECT_EQ(entrances_and_lengths("3 14 3 14 7\n0 2 3 1 0"), (Found{{0, 5}, {0, 7}}));
  // Nobody turns at a crossing, so this road goes through it twice.
  EXPECT_EQ(entrances_and_lengths("0 5 4\n3 17 1\n0 7 0"), (Found{{0, 7}}));
}

TEST(TowersMap, NoTwoRoutesMeetHeadOnInAnyTangle) {
  Random random(1);
  int tangles = 0;
  for (int trial = 0; trial < 300; ++trial) {
    Map map = paint({"", Grid<Tile>(7, 6)}, {5, 3}, Tile::castle, {5, 3});
    for (int stroke = 0; stroke < 3; ++stroke) {
      TilePos tile{0, random.between(0, 5)};
      for (TilePos previous = tile; map.tiles().contains(tile) && previous != TilePos{5, 3};) {
        map = paint(map, tile, Tile::west_east, previous);
        previous = tile;
        const bool along = tile.x < 5 && (tile.x == 0 || tile.y == 3 || random.chance(0.6F));
        tile = tile + (along ? east : tile.y < 3 ? south : north);
      }
    }
    ASSERT_EQ(refusal(write_map(map)), "") << write_map(map);
    tangles += static_cast<int>(map.routes().size() > 2);
    std::set<std::array<int, 4>> steps;
    for (const Route& route : map.routes()) {
      for (std::size_t at = 1; at < route.tiles.size(); ++at)
        steps.insert({route.tiles[at - 1].x, route.tiles[at - 1].y, route.tiles[at].x, route.tiles[at].y});
    }
    for (const auto [x, y, to_x, to_y] : steps)
      EXPECT_FALSE(steps.contains({to_x, to_y, x, y})) << write_map(map);
  }
  EXPECT_GT(tangles, 50);
}

TEST(TowersMap, AMazeOfForksIsRefused) {
  Grid<Tile> tiles(longest_side, longest_side);
  for (const TilePos tile : tiles.bounds())
    tiles[tile] = (tile.x + tile.y) % 2 == 0 ? Tile::fork_south : Tile::fork_north;
  tiles[{40, 40}] = Tile::castle;
  EXPECT_EQ(refusal(write_map({"", tiles})), "there are more than 16 ways to the castle");
}

TEST(TowersMap, ItsOwnLandCoinsAndWavesLoadHoweverTheyAreSaved) {
  const std::string clean =
      "3 3 7 3\nland: snow\ncoins: 400\nwave: 8 goblin every 10, 4 orc every 14 from 2\n";
  for (const std::string& text :
       {clean, replace_all_copy(clean, " ", ","), replace_all_copy(clean, " ", "\t"),
        replace_all_copy(clean, "\n", ";;\r\n\r\n"),
        std::string(
            "3,3,7,3\nLand : Snow,,\nCOINS:,400,\n\"Wave: 8 Goblin every 10, 4 orc every 14 from 2\",,\n")})
    EXPECT_EQ(write_map(read_map_file(text).value()), clean) << text;

  const Scenario scenario = default_rules().scenario(Mode::campaign, *read_map(clean)).value();
  EXPECT_EQ(std::tuple(scenario.terms.coins, scenario.waves.size(), scenario.waves[0].groups.at(1).entrance),
            std::tuple(400, 1U, 1U));
  EXPECT_EQ(default_rules().scenario(Mode::classic, *read_map(clean)).value().terms.coins, 300);
  EXPECT_EQ(default_rules().scenario(Mode::campaign, *read_map("3 7\nwave: 1 gobin every 1")).error(),
            "gobin");
  for (const char* line : {"land: moon", "coins: 0", "wave: lots", "wave: 1 orc every 1 from 0", "lives: 3"})
    EXPECT_TRUE(
        refusal(std::string("3 7\n") + line).starts_with(std::string("\"") + line + "\" must be like"))
        << line;
}

TEST(TowersMap, APlainGridKeepsTheBoardOfItsScores) {
  const auto id_of = [](std::string_view text) {
    return default_rules().scenario(Mode::campaign, *read_map(text))->map_id;
  };
  EXPECT_EQ(id_of("3 3 7"), "own-e15d94827a6ab100");
  EXPECT_EQ(id_of("3 3 7\nland: ash"), id_of("3 3 7"));
  EXPECT_NE(id_of("3 3 7\ncoins: 9999"), id_of("3 3 7"));
}

TEST(TowersMap, TheRoadMayComeFromAnyEdgeOfAnySizeUpTo64) {
  for (const auto& [text, gate] :
       {std::pair("3 7", Vec2{0, 40}), {"7 3", {160, 40}}, {"6\n7", {40, 0}}, {"7\n6", {40, 160}}})
    EXPECT_EQ(read_map_file(text).value().gate(), gate);
  const std::string largest = write_map(resize(*read_map(bend), 64, 64));
  EXPECT_EQ(read_map_file(largest).value().tiles().width(), 64);
  EXPECT_EQ(refusal(largest + "0\n"), "row 65, column 1: a map has at most 64 rows and 64 columns");
  EXPECT_EQ(refusal(replace_all_copy(largest, "\n", " 0\n")),
            "row 1, column 65: a map has at most 64 rows and 64 columns");
}

TEST(TowersEditor, OneStrokeAlongEachRouteDrawsAnyBuiltInMap) {
  for (const auto& [id, text] : built_in_maps()) {
    const Map model = *read_map(text);
    Map map("", Grid<Tile>(model.tiles().width(), model.tiles().height()));
    for (const Route& route : model.routes()) {
      TilePos previous = route.tiles.front();
      for (const TilePos tile : route.tiles)
        map = paint(map, tile, Tile::west_east, std::exchange(previous, tile));
      if (map.tiles()[previous] != Tile::castle) map = paint(map, previous, Tile::castle, previous);
    }
    EXPECT_EQ(refusal(write_map(map)), "") << id;
    EXPECT_EQ(map.routes(), model.routes()) << write_map(map);
  }
}

TEST(TowersEditor, TheBotsTrialTellsWhichRoadLeaksAndWhen) {
  const Rulebook& rules = default_rules();
  const Buffer bytes = write_trial_rules(rules.campaign.front().scenario, rules.campaign_income_plan);
  // There is no grass beside the second road.
  const Map map = *read_map(
      "0 0 0 0 0 0 8 8 8 8\n3 3 3 3 3 3 3 3 7 3\nwave: 2 goblin every 9 from 1\nwave: 2 boar every 9 from 2");
  const auto trial = Trial::begin(bytes, map).value();
  trial->run(5000);
  EXPECT_EQ(trial->world().result, Result::won);
  ASSERT_EQ(trial->leaks().size(), 1U);
  const Leak leak = trial->leaks()[0];
  EXPECT_EQ(std::tuple(leak.route, leak.wave, trial->world().scenario[leak.kind].id, leak.count),
            std::tuple(1U, 2, "boar", 2));
  EXPECT_EQ((trial->passed()[{0, 1}]), 2);
  EXPECT_EQ(Trial::begin(bytes, *read_map("3 7\nwave: 1 imp every 1")).error(), "imp");
}

TEST(TowersEditor, ThePageAndTheHostAgreeOnAnyScribble) {
  Random random(1);
  Map map = *read_map(bend);
  for (int stroke = 0; stroke < 500; ++stroke) {
    const TilePos tile{random.between(0, 2), random.between(0, 2)};
    map = paint(map, tile, static_cast<Tile>(random.below(tile_kinds)), tile);
    const auto read = read_map_file(write_map(map));
    EXPECT_EQ(read ? 0 : read.error().size(), map.faults().size());
  }
}

TEST(TowersRules, AFileOfVersion1ChangesOnlyWhatItNames) {
  const Rulebook rules = read_rules(file_text("games/towers/tests/fixtures/rules-v1.toml")).value();
  EXPECT_EQ(rules.classic.towers[0].levels[0].attack.damage, 25);
  EXPECT_EQ(rules.classic.towers[0].levels[0].price, 100);
  const Scenario meadow = rules.scenario(Mode::campaign, "meadow");
  EXPECT_EQ(meadow.waves.size(), 2U);
  EXPECT_EQ(meadow.waves[1].size(), 11);
  EXPECT_TRUE(meadow.towers[1].levels[0].attack.hits_fliers);
}

TEST(TowersRules, WhatIsWrongIsRefusedWithItsLineAndKey) {
  EXPECT_EQ(rules_refusal("classic.castle = 0"),
            "line 3, classic.castle: must be a whole number from 1 to 10000");
  EXPECT_EQ(rules_refusal("classic.waves = ['3 bat every 5']"),
            "line 3, classic.waves: \"bat\" is unknown; the nearest is \"orc\"");
  EXPECT_EQ(rules_refusal("endless.waves = ['many rats']"),
            "line 3, endless.waves: \"many rats\" must be written like \"8 goblin every 10\"");
  EXPECT_TRUE(
      rules_refusal("endless.waves = ['9999999999 any every 1']").contains("must have 1 to 500 enemies"));
  EXPECT_EQ(rules_refusal("endless.waves = []"), "line 3, endless.waves: must be a list of 1 to 100");
  EXPECT_EQ(rules_refusal("campaign.towers.mine.levels = []"),
            "line 3, campaign.towers.mine.levels: needs at least one level");
}

}  // namespace
}  // namespace parlor::towers
