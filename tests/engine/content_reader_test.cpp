#include "engine/content_reader.hpp"

#include <gmock/gmock.h>

namespace parlor {
namespace {

using testing::ElementsAre;
using Lines = std::vector<std::string>;

/// Each mob as "NAME HEALTH", or else the errors.
Lines read_mobs(ContentKeys keys, const std::string& changes) {
  const ContentFormat format{
      .game = "toy",
      .defaults = "version = 1\ngame = 'toy'\nmobs.wolf.health = 5\nmobs.bat.health = 2",
      .keys = keys};
  const auto mobs = format.parse("game = 'toy'\nversion = 1\n" + changes, [](const ContentValue& file) {
    Lines found;
    for (const ContentValue& mob : file["mobs"].members())
      found.push_back(mob.name() + " " + std::to_string(mob["health"].whole(1, 9)));
    return found;
  });
  if (mobs) return *mobs;
  Lines texts;
  for (const Error& error : mobs.error()) texts.push_back(error.text());
  return texts;
}

TEST(ContentReader, AFileChangesOnlyTheKeysThatItNames) {
  EXPECT_THAT(read_mobs(ContentKeys::fixed, "mobs.bat.health = 3"), ElementsAre("wolf 5", "bat 3"));
}

TEST(ContentReader, FixedKeysRefuseAnAddedOne) {
  EXPECT_THAT(read_mobs(ContentKeys::fixed, "mobs.ant.health = 1\nmobs.Bat.health = 3"),
              ElementsAre("line 3, mobs.ant: no such key; here there are wolf, bat",
                          "line 4, mobs.Bat: keys are in lower case: write bat"));
}

TEST(ContentReader, OpenKeysMatchInAnyCaseAndAddedOnesComeLast) {
  EXPECT_THAT(read_mobs(ContentKeys::open, "mobs.ant.health = 1\nmobs.Bat.health = 3"),
              ElementsAre("bat 3", "wolf 5", "ant 1"));
}

TEST(ContentReader, ANumberInQuotesIsToldFromOneOutOfRange) {
  EXPECT_THAT(read_mobs(ContentKeys::fixed, "mobs.bat.health = '3'"),
              ElementsAre("line 3, mobs.bat.health: must be a number, without quotes"));
}

TEST(ContentReader, OnePassFindsEveryError) {
  EXPECT_THAT(read_mobs(ContentKeys::open, "mobs.bat.health = 1e300\nmobs.ant = {}"),
              ElementsAre("line 3, mobs.bat.health: must be a whole number from 1 to 9",
                          "mobs.ant.health: must be a whole number from 1 to 9"));
}

}  // namespace
}  // namespace parlor
