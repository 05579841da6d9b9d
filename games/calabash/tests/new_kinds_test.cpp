#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "calabash/io/rules_file.hpp"

namespace parlor::calabash {
namespace {

std::expected<Rules, Errors> read_added(const std::string& body) {
  return read_rules({"game = 'calabash'\nversion = 1\n" + body, RulesOrigin::visitor});
}

TEST(NewUnits, OneTakesThePlaceOfItsBaseEvenAsTheFirstToBeSteered) {
  const Rules rules = read_added("calabash.units.crimson = { based_on = 'red', health = 9 }").value();
  const Fighter& steered = rules[rules.steered_first[index(Side::calabash)]];
  EXPECT_EQ(std::tuple(steered.id, steered.health, steered.attack), std::tuple("crimson", 9, 26));
}

TEST(NewUnits, TwoWithOneBaseNeedASquad) {
  const std::string two = "[monsters]\nunits.a.based_on = 'rat'\nunits.b.based_on = 'rat'\n";
  EXPECT_THAT(read_added(two).error().at(0).text(), testing::HasSubstr("list the nine"));
  const Rules rules =
      read_added(two + "squad = ['snake', 'a', 'b', 'b', 'bat', 'bat', 'bat', 'rat', 'toad']").value();
  EXPECT_EQ(rules[squad_of(Side::monsters)[3]].id, "b");
}

TEST(NewUnits, ASkillChangesAddsAndDropsItsBasesEffects) {
  const Rules rules = read_added(R"(
    calabash.units.red.skills = ["stomp"]
    [skills.stomp]
    based_on = "smash"
    effects.grow = false
    effects.slam.attack = 7
    effects.mend = { area = "self", heal = 5 })")
                          .value();
  const std::vector<Effect>& effects = rules[rules.steered_first[0]].skills.at(0).effects;
  ASSERT_EQ(effects.size(), 2U);
  EXPECT_EQ(std::tuple(effects[0].attack, effects[0].push, effects[1].heal), std::tuple(7, 2, 5));
}

}  // namespace
}  // namespace parlor::calabash
