#include "store/replay_file.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/random.hpp"
#include "host/toy_game.hpp"
#include "store/sample_replay.hpp"

namespace parlor {
namespace {

using testing::HasSubstr;

class ReplayFile : public testing::Test {
 protected:
  ReplayFile() { games.push_back(std::make_unique<ToyGame>(toy)); }

  [[nodiscard]] auto inspect(Bytes content) const {
    return inspect_file(replay_file_kind(games), text_of(content));
  }
  [[nodiscard]] std::string complaint(Bytes content) const { return inspect(content).error().at(0).text(); }

  ToyLog toy;
  Games games;
  Buffer whole = sample_replay(3, Outcome{120, "Ann"});
};

TEST_F(ReplayFile, SaysWhatItHolds) {
  EXPECT_EQ(inspect(whole).value(), nlohmann::json::parse(R"({"kind": "replay", "game": "toy", "codec": 1,
    "options": {"pairs": "2"}, "ticks": 120, "seconds": 12, "winner": "Ann", "complete": true})"));
}

TEST_F(ReplayFile, CutAtAnyBytePlaysEveryWholeSegmentBeforeTheCut) {
  for (std::size_t size = sample_replay(1).size(); size < whole.size(); ++size) {
    int segments = 1;
    while (segments < 3 && sample_replay(segments + 1).size() <= size) ++segments;
    const auto facts = inspect(Bytes(whole).first(size)).value();
    ASSERT_EQ(facts["ticks"], 40 * segments) << size;
    ASSERT_EQ(facts["complete"], false);
    ASSERT_EQ(facts["winner"], nullptr);
  }
}

TEST_F(ReplayFile, ADamagedSegmentIsWhereItIsCut) {
  whole[sample_replay(2).size() - 6] ^= 1U;
  EXPECT_EQ(inspect(whole).value()["ticks"], 40);
}

TEST_F(ReplayFile, WhatCannotBePlayedIsToldWhy) {
  EXPECT_EQ(complaint({}), "it is not a replay");
  EXPECT_EQ(complaint(bytes_of("a shopping list, long enough to have a header")), "it is not a replay");
  EXPECT_THAT(complaint(Bytes(whole).first(30)), HasSubstr("header is damaged or cut short"));
  EXPECT_THAT(complaint(Bytes(whole).first(sample_replay(1).size() - 1)), HasSubstr("before anything"));
  EXPECT_THAT(complaint(replay_opening({"toy", 2, 10})), HasSubstr("newer version of Toy"));
  EXPECT_THAT(complaint(replay_opening({"chess", 1, 10})), HasSubstr(R"("chess", a game that)"));
  EXPECT_THAT(complaint(replay_opening({"toy", 1, 0})), HasSubstr("damaged"));
  whole[16] = 2;
  EXPECT_THAT(complaint(whole), HasSubstr("newer version of Parlor"));
}

TEST_F(ReplayFile, ACountThatIsNegativeFractionalOrHugeIsDamage) {
  const std::string roomy(text_of(replay_opening({"toy", 1'000'000'000, 10})));
  const auto with_codec = [&](std::string_view ten_letters) {
    Buffer changed(roomy.begin(), roomy.end());
    std::ranges::copy(ten_letters, &changed.at(roomy.find("1000000000")));
    return changed;
  };
  EXPECT_THAT(complaint(with_codec("1         ")), HasSubstr("before anything"));
  for (const std::string_view codec : {"6.2e+51   ", "4294967297", "1.5       ", "-1        "})
    EXPECT_THAT(complaint(with_codec(codec)), HasSubstr("header is damaged")) << codec;
}

TEST_F(ReplayFile, AnyDamageIsRefusedOrReadSafely) {
  Random random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    Buffer damaged = whole;
    damaged[random.below(whole.size())] = static_cast<std::uint8_t>(random.next());
    if (const auto facts = inspect(damaged)) ASSERT_GE((*facts)["seconds"], 0);
  }
}

}  // namespace
}  // namespace parlor
