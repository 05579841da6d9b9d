#include "client/playback.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "client/view_replay.hpp"
#include "core/random.hpp"

namespace parlor {
namespace {

struct Sum {
  int total = 0;
  std::vector<int> events;
};

/// A keyframe's byte is the total, and a change's byte is added to it. Zero is damage.
class SumPlayback final : public Playback<Sum> {
  bool read_keyframe(const Record& record, Sum& state) override {
    state = {record.content[0]};
    return true;
  }
  bool read_change(const Record& record, const Sum& before, Sum& state) override {
    state = {before.total + record.content[0], {record.tick}};
    return record.content[0] != 0;
  }
};

/// A record of one byte at ticks 10, 12, 14 and so on.
Buffer segment_of(const Buffer& values) {
  Buffer segment;
  for (std::size_t i = 0; i < values.size(); ++i)
    append_record(segment, {10 + 2 * static_cast<int>(i), Bytes(values).subspan(i, 1)});
  return segment;
}

TEST(Playback, SeekingInAnyOrderGivesTheStateOfThatTick) {
  Random random(1);
  Buffer values(50);
  for (std::uint8_t& value : values) value = static_cast<std::uint8_t>(random.between(1, 255));
  SumPlayback playback;
  ASSERT_TRUE(playback.open(segment_of(values)));
  for (int trial = 0; trial < 200; ++trial) {
    const int record = random.between(0, 48);
    ASSERT_TRUE(playback.seek(10.5 + 2 * record, trial % 2 == 0));
    EXPECT_EQ(playback.earlier().total, std::accumulate(values.begin(), values.begin() + record + 1, 0));
    EXPECT_EQ(playback.later().total, playback.earlier().total + values[record + 1]);
    EXPECT_EQ(playback.blend(), 0.25F);
  }
}

TEST(Playback, EachEventIsReachedOnceAndNoneByAJumpOrGoingBackward) {
  SumPlayback playback;
  ASSERT_TRUE(playback.open(segment_of({1, 1, 1, 1, 1})));
  const auto events = [&](double tick, bool jumped) {
    return events_of(playback.seek(tick, jumped).value());
  };
  EXPECT_EQ(events(14, false), (std::vector{12, 14}));
  EXPECT_TRUE(events(15, false).empty());
  EXPECT_TRUE(events(12, false).empty());
  EXPECT_TRUE(events(16, true).empty());
  EXPECT_EQ(events(99, false), std::vector{18});
  EXPECT_EQ(playback.moment(), 18);
}

TEST(Playback, ADamagedRecordFailsEverySeekUntilAnotherSegmentOpens) {
  SumPlayback playback;
  EXPECT_FALSE(playback.open(Buffer{1, 2, 3}));
  EXPECT_FALSE(playback.seek(10, false));
  ASSERT_TRUE(playback.open(segment_of({1, 1, 1, 0})));
  EXPECT_FALSE(playback.seek(16, false));
  EXPECT_FALSE(playback.seek(10, true));
  EXPECT_TRUE(playback.open(segment_of({1, 1})));
}

TEST(ViewReplay, GivesEachViewOnceAndAfterAJumpAllFromTheKeyframe) {
  ViewReplay replay;
  ASSERT_TRUE(replay.open_segment(segment_of({1, 2, 3, 4}), 1));
  const auto views = [&](double tick, bool jumped) {
    EXPECT_FALSE(replay.replay_frame(tick, jumped).empty());
    Buffer all;
    for (Bytes view = replay.next_view(); !view.empty(); view = replay.next_view()) all.push_back(view[0]);
    return all;
  };
  EXPECT_EQ(views(12, false), (Buffer{1, 2}));
  EXPECT_EQ(views(13, false), Buffer{});
  EXPECT_EQ(views(16, false), (Buffer{3, 4}));
  EXPECT_EQ(views(14, true), (Buffer{1, 2, 3}));
}

}  // namespace
}  // namespace parlor
