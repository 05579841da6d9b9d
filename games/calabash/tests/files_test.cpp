#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "calabash/io/formation_file.hpp"
#include "calabash/tests/staging.hpp"

namespace parlor::calabash {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::string problem_with_rules(const std::string& lines) {
  const auto rules = read_rules("game = \"calabash\"\nversion = 1\n" + lines);
  return rules ? "" : rules.error().front().text();
}

json version_one() { return json::parse(std::ifstream("games/calabash/tests/fixtures/version-1.formation")); }

std::string problem_with_formation(const json& changes) {
  json file = version_one();
  file.merge_patch(changes);
  const auto facts = formation_file_kind().inspect(file.dump());
  return facts ? "" : facts.error().front().text();
}

TEST(CalabashFormations, TheEightAreOfferedWithLongSnakeFirst) {
  std::vector<std::string> ids(heroes().formations.size());
  std::ranges::transform(heroes().formations, ids.begin(), &NamedFormation::id);
  EXPECT_THAT(ids, testing::ElementsAre("long_snake", "arrowhead", "square", "crane_wing", "wild_goose",
                                        "yoke", "fish_scale", "crescent"));
}

TEST(CalabashFormations, LongSnakeIsALineArrowheadAVeeAndSquareABoxOpenAtTheRear) {
  for (const TilePos cell : formation_named("long_snake")) EXPECT_EQ(cell.x, 0);
  const TilePos tip = formation_named("arrowhead")[0];
  for (const TilePos cell : formation_named("arrowhead")) EXPECT_EQ(tip.x - cell.x, std::abs(tip.y - cell.y));
  const TilePos front = formation_named("square")[0];
  for (const TilePos cell : formation_named("square"))
    EXPECT_TRUE(cell.x == front.x || std::abs(cell.y - front.y) == 2);
}

TEST(CalabashFormations, AFileOfVersionOneOpens) {
  const json facts = formation_file_kind().inspect(version_one().dump()).value();
  EXPECT_EQ(facts["name"], "Pincer");
  ASSERT_EQ(facts["cells"].size(), squad_size);
  EXPECT_EQ(facts["cells"][0], (json{{"x", 0}, {"y", 7}}));
  EXPECT_EQ(facts["cells"][8], (json{{"x", 7}, {"y", 14}}));
}

TEST(CalabashFormations, ABadFileIsToldWhatIsWrong) {
  const auto with_last_cell = [](const json& cell) {
    json cells = version_one()["cells"];
    cells.back() = cell;
    return problem_with_formation({{"cells", cells}});
  };
  EXPECT_EQ(with_last_cell(" H15 "), "");
  EXPECT_EQ(with_last_cell("a8"), "cells: two units stand in a8");
  EXPECT_EQ(with_last_cell("i1"), R"(cells: "i1" is not a cell from a1 to h15)");
  EXPECT_THAT(with_last_cell(7), HasSubstr("cells in quotes"));
  EXPECT_EQ(problem_with_formation({{"cells", {"a1"}}}), "cells: needs 9 cells, and has 1");
  EXPECT_EQ(problem_with_formation({{"name", " "}}), "name: must be text of 1 to 24 characters");
  EXPECT_THAT(problem_with_formation({{"version", 2}}), HasSubstr("newer Parlor"));
  EXPECT_THAT(problem_with_formation({{"kind", nullptr}}), HasSubstr("kind"));
  EXPECT_THAT(formation_file_kind().inspect("\xFF{").error()[0].text(), HasSubstr("other than UTF-8"));
}

TEST(CalabashRulesFile, ChangesOnlyWhatItNamesAndRostersAreData) {
  const Rules rules = read_rules(R"(
    game = "calabash"
    version = 1
    monsters.units.rat = { health = 7, skills = ["heal"] }
    skills.heal.effects.mend.heal = 99)")
                          .value();
  EXPECT_EQ(rules[rat].health, 7);
  EXPECT_EQ(rules[rat].attack, heroes()[rat].attack);
  ASSERT_EQ(rules[rat].skills.size(), 1U);
  EXPECT_EQ(rules.skill(rat, Slot::first).effects[0].heal, 99);
}

TEST(CalabashRulesFile, NamesTheLineAndKeyOfAProblem) {
  EXPECT_EQ(problem_with_rules("classic.health = 0"),
            "line 3, classic.health: must be a whole number from 1 to 5000");
  EXPECT_THAT(problem_with_rules(R"(calabash.units.red.skills = ["fly"])"),
              HasSubstr(R"("fly" is unknown; the nearest is)"));
  EXPECT_THAT(problem_with_rules(R"(monsters.steered_first = "red")"),
              HasSubstr("is unknown; the nearest is \"rat\""));
  EXPECT_THAT(problem_with_rules(R"(formations.yoke.cells = ["a1"])"), HasSubstr("needs 9 cells"));
  EXPECT_THAT(problem_with_rules("levels.steps = [{ experience = 9 }, { experience = 9 }]"),
              HasSubstr("from 10"));
}

}  // namespace
}  // namespace parlor::calabash
