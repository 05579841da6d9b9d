#include "engine/content_reader.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace parlor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Lines = std::vector<std::string>;

/// Each mob as "NAME HEALTH", or else the errors.
Lines read_mobs(const std::string& changes, ContentKeys keys = ContentKeys::ids,
                RulesOrigin origin = RulesOrigin::owner, RulesNotes* notes = nullptr) {
  const ContentFormat format{
      .game = "toy",
      .defaults = "version = 1\ngame = 'toy'\nmobs.wolf.health = 5\nmobs.bat.health = 2",
      .keys = keys};
  const std::string text = "game = 'toy'\nversion = 1\n" + changes;
  const auto mobs = format.parse({text, origin, notes}, [](const ContentValue& file) {
    Lines found;
    for (const ContentValue& mob : file["mobs"].kinds({.group = "mobs", .max_added = 3}))
      found.push_back(mob.name() + " " + std::to_string(mob["health"].in_packs(1, 7).whole(1, 9)));
    return found;
  });
  if (mobs) return *mobs;
  Lines texts;
  for (const Error& error : mobs.error()) texts.push_back(error.text());
  return texts;
}

TEST(ContentReader, AFileChangesOnlyTheKeysThatItNamesInAnyLetterCase) {
  EXPECT_THAT(read_mobs("mobs.bat.health = 3"), ElementsAre("wolf 5", "bat 3"));
  EXPECT_THAT(read_mobs("Mobs.BAT.Health = 3"), ElementsAre("wolf 5", "bat 3"));
  EXPECT_THAT(read_mobs("mobs.bat.health = 3\nmobs.Bat.health = 4"),
              ElementsAre(HasSubstr("in the file twice")));
}

TEST(ContentReader, AMistakeHasItsLineItsKeyAndTheNearestName) {
  EXPECT_THAT(read_mobs("mobs.bat.helth = 3\nmob = 1"),
              ElementsAre(R"(line 4, mob: is not a setting; the nearest is "mobs")",
                          R"(line 3, mobs.bat.helth: is not a setting; the nearest is "health")"));
  EXPECT_THAT(read_mobs("mobs.wulf.health = 1"),
              ElementsAre(HasSubstr(R"(line 3, mobs.wulf: is not built in; the nearest is "wolf")")));
  EXPECT_THAT(read_mobs("mobs.pup.based_on = 'wulf'"),
              ElementsAre(R"(line 3, mobs.pup.based_on: "wulf" is unknown; the nearest is "wolf")"));
}

TEST(ContentReader, ANewKindHasWhatTheFileMakesOfItsBasesWhateverTheirOrder) {
  EXPECT_THAT(read_mobs("mobs.runt.based_on = 'pup'\nmobs.pup.based_on = 'Wolf'\nmobs.wolf.health = 6"),
              ElementsAre("wolf 6", "bat 2", "runt 6", "pup 6"));
  EXPECT_THAT(read_mobs("mobs.pup = { based_on = 'wolf', health = 1 }\nmobs.runt.based_on = 'pup'"),
              ElementsAre("wolf 5", "bat 2", "pup 1", "runt 1"));
}

TEST(ContentReader, AMistakeInABaseIsToldOnce) {
  EXPECT_THAT(read_mobs("mobs.wolf.health = 0\nmobs.pup.based_on = 'wolf'"),
              ElementsAre("line 3, mobs.wolf.health: must be a whole number from 1 to 9"));
}

TEST(ContentReader, KindsThatCannotBeAddedAreRefused) {
  EXPECT_THAT(read_mobs("mobs.a.based_on = 'a'"), ElementsAre(HasSubstr("not back to itself")));
  EXPECT_THAT(read_mobs("mobs.bat.based_on = 'wolf'"), ElementsAre(HasSubstr("this one is built in")));
  EXPECT_THAT(read_mobs("mobs.'<b>'.based_on = 'wolf'"), ElementsAre(HasSubstr("of a to z")));
  EXPECT_THAT(read_mobs("mobs.a = 4"), ElementsAre("line 3, mobs.a: must be a table"));
  std::string four;
  for (const char* id : {"a", "b", "c", "d"}) four += std::string("mobs.") + id + ".based_on = 'bat'\n";
  EXPECT_THAT(read_mobs(four), ElementsAre(HasSubstr("line 6, mobs.d: is one too many")));
}

TEST(ContentReader, AKindInheritsItsLookButNotItsName) {
  RulesNotes notes;
  read_mobs(
      "mobs.dire_wolf = { based_on = 'wolf', image = 'a.png', name = { ru = 'Волк' } }\n"
      "mobs.Pup = { based_on = 'dire_wolf', tint = '#ff0000' }",
      ContentKeys::ids, RulesOrigin::owner, &notes);
  ASSERT_EQ(notes.looks.size(), 2U);
  EXPECT_EQ(notes.looks[0].name, (Words{{"en", "Dire wolf"}, {"ru", "Волк"}}));
  const Look& pup = notes.looks[1];
  EXPECT_EQ(std::tie(pup.id, pup.base, pup.image, pup.tint), std::tuple("pup", "wolf", "a.png", "#ff0000"));
  EXPECT_EQ(pup.name, (Words{{"en", "Pup"}}));
  EXPECT_TRUE(pup.tints_image);
}

TEST(ContentReader, OnlyAVisitorsFileIsHeldToThePackLimits) {
  EXPECT_THAT(read_mobs("mobs.bat.health = 8"), ElementsAre("wolf 5", "bat 8"));
  EXPECT_THAT(read_mobs("mobs.bat.health = 8", ContentKeys::ids, RulesOrigin::visitor),
              ElementsAre(HasSubstr("from 1 to 7 in a pack")));
}

TEST(ContentReader, WithNamesAsKeysAKindNeedsNoBaseAndAddedOnesComeLast) {
  EXPECT_THAT(read_mobs("mobs.ant.health = 1\nmobs.Bat.health = 3", ContentKeys::names),
              ElementsAre("bat 3", "wolf 5", "ant 1"));
}

TEST(ContentReader, ANumberInQuotesIsToldFromOneOutOfRange) {
  EXPECT_THAT(read_mobs("mobs.bat.health = '3'"),
              ElementsAre("line 3, mobs.bat.health: must be a number, without quotes"));
}

TEST(ContentReader, OnePassFindsEveryError) {
  EXPECT_THAT(read_mobs("mobs.bat.health = 1e300\nmobs.ant = {}", ContentKeys::names),
              ElementsAre("line 3, mobs.bat.health: must be a whole number from 1 to 9",
                          "line 4, mobs.ant.health: is missing"));
}

}  // namespace
}  // namespace parlor
